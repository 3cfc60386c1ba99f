//! A kernel's inputs as a form, and the typed values that would not be used as they were meant.

use stormglass_protocol::{Extents, InputForm, InputSetting, KernelSettings, Quantity, RefusedField, TestOptions};
use stormglass_semantics::Prim;
use stormglass_simulator::recipe::{Element, Formula, Input, Number};

use super::{describe, overrides};
use crate::{Error, Result, Workspace};

type Checked = std::result::Result<(), String>;

impl Workspace {
    /// The form is inferred without the options' values, so that no typed value can take it away.
    pub(crate) fn input_form(&self, options: &TestOptions) -> Result<InputForm> {
        let [id] = self.kernels_named(options.kernel.as_deref())?[..] else {
            return Err(Error("a form is for one kernel; name it, with its signature if it is overloaded".to_owned()));
        };
        let recipe = self.recipe(id, &TestOptions::default())?;
        let (size, typed) = (options.size.unwrap_or(recipe.size), &options.settings);
        let mut refused = Vec::new();
        let mut note = |input: Option<&String>, field: &str, outcome: Checked| {
            let refusal = |message| RefusedField { input: input.cloned(), field: field.to_owned(), message };
            refused.extend(outcome.err().map(refusal));
        };
        note(None, "global", extents_fit(&typed.global, size, None));
        note(None, "local", extents_fit(&typed.local, size, None).and_then(|()| groups_fit(typed, size)));
        for (path, argument) in describe::leaves(&recipe.arguments, "") {
            match (&argument.input, typed.inputs.get(&path)) {
                (&Input::Scalar(element, _), Some(InputSetting::Value(value))) => {
                    note(Some(&path), "value", fits(value, element, size).map(drop));
                }
                (Input::Buffer(buffer), Some(InputSetting::Buffer(given))) => {
                    let value = |it: &Quantity| fits(it, buffer.element, size);
                    let range = |[low, high]: &[Quantity; 2]| match value(low)? <= value(high)? {
                        true => Ok(()),
                        false => Err("a range gives its lowest value first".to_owned()),
                    };
                    note(Some(&path), "length", extents_fit(&given.length, size, Some(buffer.shape.len())));
                    note(Some(&path), "range", given.range.iter().try_for_each(range));
                    note(Some(&path), "values", given.values.iter().try_for_each(|it| value(it).map(drop)));
                }
                _ => {}
            }
        }
        let sizes = |axes: &[Formula]| axes.iter().map(|it| it.at(recipe.size)).collect();
        Ok(InputForm {
            size: recipe.size,
            inputs: describe::inputs(&recipe),
            global_size: recipe.grid.as_ref().map(|it| sizes(&it.global)).unwrap_or_default(),
            local_size: recipe.grid.as_ref().map(|it| sizes(&it.local)).unwrap_or_default(),
            refused,
        })
    }
}

fn extents_fit(extents: &Option<Extents>, size: i64, rank: Option<usize>) -> Checked {
    let Some(axes) = overrides::extents(extents)? else { return Ok(()) };
    match rank {
        Some(rank) if axes.len() != rank => {
            return Err(format!("it takes {rank} of these numbers, not {}", axes.len()));
        }
        None if axes.len() > 3 => return Err("a grid has one to three axes".to_owned()),
        _ => {}
    }
    match axes.iter().find(|axis| !(1..=i32::MAX.into()).contains(&axis.at(size))) {
        Some(axis) => Err(format!("`{axis}` is {}, and a length is from 1 to {}", axis.at(size), i32::MAX)),
        None => Ok(()),
    }
}

/// A global size that is left to inference is chosen to suit the local one.
fn groups_fit(typed: &KernelSettings, size: i64) -> Checked {
    let at_size = |extents| overrides::extents(extents).into_iter().flatten().flatten().map(|axis| axis.at(size));
    match at_size(&typed.global).zip(at_size(&typed.local)).find(|(global, local)| global % local != 0) {
        Some((global, local)) => Err(format!("{local} does not divide the global size {global}")),
        None => Ok(()),
    }
}

/// The value, if an element can hold it.
fn fits(quantity: &Quantity, element: Element, size: i64) -> std::result::Result<f64, String> {
    let (number, name) = (overrides::number(quantity)?, element.name());
    if element.is_floating() {
        // Up to the first of these, a number is rounded to zero.
        let (negligible, largest) = match element {
            Element::Half => (2f64.powi(-25), 65504.0),
            Element::FLOAT => (2f64.powi(-150), f32::MAX.into()),
            _ => (0.0, f64::MAX),
        };
        let magnitude = number.at(size).abs();
        return match quantity {
            Quantity::Formula(text) if text.contains('/') => {
                Err(format!("`{text}` divides whole numbers and gives {}; write a decimal number", number.at(size)))
            }
            _ if magnitude > largest => Err(format!("that is too large for a `{name}`")),
            _ if magnitude > 0.0 && magnitude <= negligible => Err(format!("as a `{name}`, that would be 0")),
            _ => Ok(number.at(size)),
        };
    }
    let (least, most) = match element {
        Element::BOOLEAN => (0, 1),
        // A pixel's byte is written from 0 to 255, and stands for the same bits.
        Element::BYTE => (i8::MIN.into(), u8::MAX.into()),
        Element::SHORT => (i16::MIN.into(), i16::MAX.into()),
        Element::Prim(Prim::Char) => (0, u16::MAX.into()),
        Element::INT => (i32::MIN.into(), i32::MAX.into()),
        _ => (i64::MIN, i64::MAX),
    };
    match &number {
        Number::Integer(it) if (least..=most).contains(&it.at(size)) => Ok(number.at(size)),
        _ => Err(format!("`{name}` takes a whole number from {least} to {most}")),
    }
}
