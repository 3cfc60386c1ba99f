//! A recipe at one size and seed, with its inputs in the flat order of [`Code::parameters`].

use stormglass_semantics::Program;

use crate::code::Code;
use crate::parameters::{self, Form, Parameter};
use crate::recipe::{Argument, Buffer, Formula, Grid, Input, Recipe, Sizes};

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub size: i64,
    pub seed: u64,
    /// An object's fields have places of their own, so its own list is empty.
    pub inputs: Vec<Input>,
    pub reasons: Vec<String>,
    /// Buffers with no end, whose length inference is still measuring.
    pub may_grow: Vec<bool>,
    /// The earlier parameter that is the same array, where a call site passes one twice.
    pub same_as: Vec<Option<usize>>,
    pub grid: Option<Grid>,
}

impl Plan {
    pub fn new(inputs: Vec<(Input, String)>, grid: Option<Grid>, size: i64, seed: u64) -> Plan {
        let (may_grow, same_as) = (vec![false; inputs.len()], vec![None; inputs.len()]);
        let (inputs, reasons) = inputs.into_iter().unzip();
        Plan { size, seed, inputs, reasons, may_grow, same_as, grid }
    }

    pub fn from_recipe(code: &Code, recipe: &Recipe, size: i64, seed: u64) -> Plan {
        let mut inputs = vec![(Input::Null, String::new()); code.parameters.len()];
        let mut pending: Vec<(usize, &Argument)> = recipe.arguments.iter().enumerate().collect();
        while let Some((position, argument)) = pending.pop() {
            let Some(parameter) = code.parameters.get(position) else { continue };
            if let (Form::Object(_, positions), Input::Object(fields)) = (&parameter.form, &argument.input) {
                pending.extend(positions.iter().copied().zip(fields));
            }
            inputs[position] = (argument.input.clone(), argument.reason.clone());
        }
        Plan::new(inputs, recipe.grid.clone(), size, seed)
    }

    pub fn recipe(&self, program: &Program, parameters: &[Parameter], sizes: Sizes) -> Recipe {
        let own = (0..parameters.len()).filter(|&position| parameters[position].field.is_none());
        let arguments = own.map(|position| self.argument(program, parameters, position)).collect();
        Recipe { size: self.size, sizes, arguments, grid: self.grid.clone(), tolerance: None }
    }

    fn argument(&self, program: &Program, parameters: &[Parameter], position: usize) -> Argument {
        let parameter = &parameters[position];
        let input = match (&self.inputs[position], &parameter.form) {
            (Input::Object(_), Form::Object(_, fields)) => {
                Input::Object(fields.iter().map(|&field| self.argument(program, parameters, field)).collect())
            }
            (input, _) => input.clone(),
        };
        let (name, java_type) = (parameter.name.clone(), parameters::java_type(program, parameter.ty));
        Argument { name, java_type, input, reason: self.reasons[position].clone() }
    }

    pub fn buffer(&self, position: usize) -> Option<&Buffer> {
        if let Input::Buffer(buffer) = self.inputs.get(position)? { Some(buffer) } else { None }
    }

    pub fn buffer_mut(&mut self, position: usize) -> Option<&mut Buffer> {
        if let Input::Buffer(buffer) = self.inputs.get_mut(position)? { Some(buffer) } else { None }
    }

    pub fn buffers(&self) -> impl Iterator<Item = (usize, &Buffer)> {
        (0..self.inputs.len()).filter_map(|position| Some((position, self.buffer(position)?)))
    }

    /// The global and the local size on three axes.
    pub fn grid_sizes(&self) -> [[u32; 3]; 2] {
        let sizes = |axes: &[Formula]| {
            [0, 1, 2].map(|axis| axes.get(axis).map_or(1, |it| it.at(self.size).clamp(1, i32::MAX.into()) as u32))
        };
        self.grid.as_ref().map_or([[1; 3]; 2], |grid| [sizes(&grid.global), sizes(&grid.local)])
    }
}
