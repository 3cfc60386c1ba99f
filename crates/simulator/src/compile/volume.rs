//! `VolumeOps`: samples of a signed distance volume.

use super::Compiler;
use super::call::{LibraryCall, Operand};
use crate::arithmetic::Operation::{Add, Divide, Max, Min, Multiply, Subtract};
use crate::code::Register;
use crate::recipe::Element;

/// Turns a stored `short` into a distance between -1 and 1.
const UNIT: f64 = 0.000_030_519_440_88;

/// The two voxels around a position on one axis, each with its weight.
type Neighbours = [(Register, Register); 2];

impl Compiler<'_> {
    pub(super) fn volume_method(&mut self, call: &LibraryCall) -> Option<Register> {
        match (call.name, &call.arguments[..]) {
            ("vs", &[volume, x, y, z]) | ("vs1", &[x, y, z, volume]) => {
                self.voxel(volume, &[x.register, y.register, z.register])
            }
            ("interp", &[volume, size, point]) => {
                let (size, point) = (self.lanes(size)?, self.lanes(point)?);
                let axes = (0..3).map(|axis| self.neighbours(volume, axis as i8, size[axis], point[axis]));
                let axes: Vec<Neighbours> = axes.collect::<Option<_>>()?;
                let (blend, unit) = (self.blend(volume, &axes, &[])?, self.number(Element::FLOAT, UNIT));
                Some(self.binary(Multiply, Element::FLOAT, blend, unit))
            }
            _ => None,
        }
    }

    fn voxel(&mut self, volume: Operand, indices: &[Register]) -> Option<Register> {
        let index = self.storage_index(volume, volume.layout?, indices);
        let stored = self.load(volume.cell(index));
        Some(self.convert(stored, Element::SHORT, Element::FLOAT))
    }

    fn neighbours(&mut self, volume: Operand, axis: i8, size: Register, point: Register) -> Option<Neighbours> {
        let (float, int) = (Element::FLOAT, Element::INT);
        let (extent, half, one) =
            (self.extent(volume.register, axis, true), self.number(float, 0.5), self.number(float, 1.0));
        let steps = [(Multiply, self.convert(extent, int, float)), (Divide, size), (Subtract, half)];
        let position = steps.into_iter().fold(point, |a, (operation, b)| self.binary(operation, float, a, b));
        let (floor, fraction) =
            (self.function("floor", float, &[position])?, self.function("fract", float, &[position])?);
        let base = self.convert(floor, float, int);
        let (next, last) = (self.with(base, Add, 1), self.with(extent, Add, -1));
        let rest = self.binary(Subtract, float, one, fraction);
        Some([(self.with(base, Max, 0), rest), (self.binary(Min, int, next, last), fraction)])
    }

    /// Interpolates along `axes`, the last of them outermost, with the later axes fixed at `chosen`.
    fn blend(&mut self, volume: Operand, axes: &[Neighbours], chosen: &[Register]) -> Option<Register> {
        let Some((outer, inner)) = axes.split_last() else { return self.voxel(volume, chosen) };
        let mut terms = Vec::new();
        for &(index, weight) in outer {
            let value = self.blend(volume, inner, &[&[index], chosen].concat())?;
            terms.push(self.binary(Multiply, Element::FLOAT, value, weight));
        }
        Some(self.fold(Add, Element::FLOAT, &terms))
    }
}
