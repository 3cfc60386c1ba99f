//! Lays out a module's functions so that it compresses well. Only the numbering of functions changes.
//!
//! Much of the module is instances of the same generic functions, which differ in a few bytes. gzip looks back only
//! 32 kB, so it sees their likeness only if they are neighbours. Instances that do not differ at all are kept once.

use std::collections::HashMap;
use std::convert::Infallible;

use anyhow::Result;
use wasm_encoder::reencode::{self, Reencode};
use wasm_encoder::{CodeSection, FunctionSection, Module};
use wasmparser::{CodeSectionReader, FunctionBody, FunctionSectionReader, Parser, Payload, TypeRef};

use crate::likeness;

pub fn pack(mut module: Vec<u8>) -> Result<Vec<u8>> {
    // Merging two functions can make their callers equal, so it is repeated.
    loop {
        let functions = Functions::read(&module)?;
        let merged = Layout::new(&functions, 0..functions.bodies.len());
        if merged.kept.len() == functions.bodies.len() {
            let code = Vec::from_iter(functions.bodies.iter().map(FunctionBody::as_bytes));
            return Layout::new(&functions, likeness::order(&code)).apply(&module);
        }
        module = merged.apply(&module)?;
    }
}

/// A module numbers its imported functions first, and then its own.
#[derive(Default)]
struct Functions<'a> {
    imported: u32,
    types: Vec<u32>,
    bodies: Vec<FunctionBody<'a>>,
}

impl<'a> Functions<'a> {
    fn read(module: &'a [u8]) -> Result<Self> {
        let mut functions = Functions::default();
        for payload in Parser::new(0).parse_all(module) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        functions.imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::FunctionSection(section) => functions.types = section.into_iter().collect::<Result<_, _>>()?,
                Payload::CodeSectionEntry(body) => functions.bodies.push(body),
                _ => {}
            }
        }
        Ok(functions)
    }
}

struct Layout<'a> {
    /// The type and the body of each function that is kept, in their new order.
    kept: Vec<(u32, FunctionBody<'a>)>,
    /// By the old index.
    new_index: Vec<u32>,
}

impl<'a> Layout<'a> {
    /// `order` has the index of each body. Of equal functions, the first is kept.
    fn new(functions: &Functions<'a>, order: impl IntoIterator<Item = usize>) -> Self {
        let Functions { imported, types, bodies } = functions;
        let mut kept = Vec::new();
        let mut new_index = Vec::from_iter(0..imported + bodies.len() as u32);
        let mut index_of_code = HashMap::new();
        for own in order {
            let (type_index, body) = (types[own], &bodies[own]);
            let index = index_of_code.entry((type_index, body.as_bytes())).or_insert_with(|| {
                kept.push((type_index, body.clone()));
                imported + kept.len() as u32 - 1
            });
            new_index[*imported as usize + own] = *index;
        }
        Layout { kept, new_index }
    }

    fn apply(mut self, module: &[u8]) -> Result<Vec<u8>> {
        let mut rewritten = Module::new();
        self.parse_core_module(&mut rewritten, Parser::new(0), module)?;
        Ok(rewritten.finish())
    }
}

type Written<T = ()> = Result<T, reencode::Error>;

impl Reencode for Layout<'_> {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Written<u32> {
        Ok(self.new_index[old as usize])
    }

    fn parse_function_section(&mut self, section: &mut FunctionSection, _: FunctionSectionReader<'_>) -> Written {
        for (type_index, _) in &self.kept {
            section.function(*type_index);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, section: &mut CodeSection, _: CodeSectionReader<'_>) -> Written {
        self.kept.clone().into_iter().try_for_each(|(_, body)| self.parse_function_body(section, body))
    }
}
