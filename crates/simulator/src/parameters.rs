//! What a kernel is given: its parameters, and the fields of those that are objects, as one flat list.

use stormglass_semantics::ir::Function;
use stormglass_semantics::{ClassId, FieldId, Flags, Program, Span, Type, TypeKind};

use crate::layout::{self, Layout};
use crate::recipe::Element;

/// Objects nested deeper than this are left null, which also ends a cycle of types.
const DEEPEST_OBJECT: usize = 3;
const MOST_PARAMETERS: usize = 256;

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    /// The name, after those of the objects that hold it.
    pub path: String,
    pub ty: Type,
    pub form: Form,
    pub span: Span,
    pub is_reduced: bool,
    /// The field that holds it, unless it is one of the entry function's own parameters.
    pub field: Option<FieldId>,
}

#[derive(Debug)]
pub enum Form {
    Context,
    Scalar(Element),
    Buffer(Layout),
    /// Its class, and the positions of its fields in the list.
    Object(ClassId, Vec<usize>),
    Opaque,
}

impl Parameter {
    /// The type of a scalar, or of a buffer's elements.
    pub fn element(&self) -> Option<Element> {
        if let Form::Scalar(kind) = self.form { Some(kind) } else { self.layout().map(|it| it.element) }
    }

    pub fn layout(&self) -> Option<Layout> {
        if let Form::Buffer(layout) = self.form { Some(layout) } else { None }
    }
}

/// The entry function's own parameters come first, in order.
pub fn of(program: &Program, entry: &Function) -> Vec<Parameter> {
    let own = entry.parameters.iter().map(|&id| entry.local(id));
    let mut list: Vec<Parameter> = own
        .map(|local| Parameter {
            name: local.name.to_string(),
            path: local.name.to_string(),
            ty: local.ty,
            form: form(program, local.ty),
            span: local.span,
            is_reduced: local.is_reduce,
            field: None,
        })
        .collect();
    let mut next = 0;
    while let Some(owner) = list.get(next) {
        if let Form::Object(class, _) = owner.form {
            let (prefix, span, first) = (owner.path.clone(), owner.span, list.len());
            if prefix.matches('.').count() >= DEEPEST_OBJECT || first > MOST_PARAMETERS {
                list[next].form = Form::Opaque;
            } else {
                list.extend(program.instance_fields(class).into_iter().map(|it| held(program, it, &prefix, span)));
                list[next].form = Form::Object(class, (first..list.len()).collect());
            }
        }
        next += 1;
    }
    list
}

fn held(program: &Program, id: FieldId, prefix: &str, owner: Span) -> Parameter {
    let field = program.field(id);
    Parameter {
        name: field.name.to_string(),
        path: format!("{prefix}.{}", field.name),
        ty: field.ty,
        form: form(program, field.ty),
        span: field.span.unwrap_or(owner),
        is_reduced: false,
        field: Some(id),
    }
}

fn form(program: &Program, ty: Type) -> Form {
    let can_be_made = |&id: &ClassId| {
        let class = program.class(id);
        class.file().is_some()
            && matches!(class.kind, TypeKind::Class | TypeKind::Record)
            && !class.flags.contains(Flags::ABSTRACT)
    };
    let context = program.is_api(ty, "KernelContext").then_some(Form::Context);
    context
        .or_else(|| layout::scalar(program, ty).map(Form::Scalar))
        .or_else(|| Layout::of(program, ty).map(Form::Buffer))
        .or_else(|| ty.class().filter(can_be_made).map(|class| Form::Object(class, Vec::new())))
        .unwrap_or(Form::Opaque)
}

/// A type as Java source would name it in full.
pub fn java_type(program: &Program, ty: Type) -> String {
    match ty {
        Type::Class(class) => program.class(class).name.clone(),
        Type::Array(..) => java_type(program, ty.component()) + "[]",
        Type::Prim(prim) => prim.name().to_owned(),
        _ => "java.lang.Object".to_owned(),
    }
}
