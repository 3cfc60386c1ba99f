//! The bytecode: a kernel with all its helpers inlined, as one list of operations on registers.

use stormglass_semantics::{AtomicOp, FieldId, GridValue, Kernel, Program, SimdOp, Span};

use crate::arithmetic::{Operation, Test, Word};
use crate::parameters::{self, Form, Parameter};
use crate::recipe::Element;

/// The first registers hold the parameters, and no operation writes to those.
pub type Register = u32;

/// A position in [`Code::ops`].
pub type Address = u32;

pub type Function = fn(Word, Word) -> Word;

#[derive(Debug, Default)]
pub struct Code {
    pub parameters: Vec<Parameter>,
    /// A thread starts at the first.
    pub ops: Vec<Op>,
    /// One for each operation.
    pub sites: Vec<Site>,
    /// The constant in each register that holds one.
    pub constants: Vec<Option<Word>>,
    /// Where the initialisers of static fields start, in the order that they run before any thread.
    pub initialisers: Vec<Address>,
    /// The element of each array in local memory.
    pub local_arrays: Vec<Element>,
    /// The names of the locals that a `@Parallel` loop assigns and that outlive an iteration.
    pub carried: Vec<String>,
    pub messages: Vec<Message>,
    /// The remainders with which `floorMod` and `floorDiv` start. The JDK's own code for them has a branch.
    pub floor_divisions: Vec<Address>,
    /// Whether a grid gives the threads. Otherwise the `@Parallel` loops do.
    pub needs_grid: bool,
    /// Whether it has an atomic that locks and flags are made of.
    pub may_lock: bool,
    /// The axis on which a GPU's threads are neighbours. TornadoVM reverses nested `@Parallel` loops on such a device
    /// (`tornado.loop.interchange`), so for loops it is the innermost.
    pub fastest_axis: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Op {
    Move {
        to: Register,
        from: Register,
    },
    Binary {
        operation: Operation,
        kind: Element,
        to: Register,
        a: Register,
        b: Register,
    },
    Convert {
        from_is_real: bool,
        kind: Element,
        to: Register,
        from: Register,
    },
    /// A library function, whose result still has to be narrowed.
    Apply {
        function: Function,
        kind: Element,
        to: Register,
        a: Register,
        b: Register,
    },
    Fma {
        kind: Element,
        to: Register,
        a: Register,
        b: Register,
        c: Register,
    },
    Jump {
        target: Address,
    },
    /// Jumps if the test's answer is `when`.
    Branch {
        test: Test,
        is_real: bool,
        when: bool,
        a: Register,
        b: Register,
        target: Address,
    },
    Load {
        to: Register,
        block: Register,
        index: Register,
    },
    Store {
        block: Register,
        index: Register,
        value: Register,
    },
    /// Gives the old value. Only a compare-and-swap looks at `expected`.
    Atomic {
        op: AtomicOp,
        to: Register,
        block: Register,
        index: Register,
        value: Register,
        expected: Register,
    },
    /// A negative axis counts from the last. `is_asked` is false where only an index calculation needs it.
    Extent {
        to: Register,
        block: Register,
        axis: i8,
        is_asked: bool,
    },
    /// Notes one index of an access that has several, so that inference can choose a shape.
    Coordinate {
        block: Register,
        axis: i8,
        value: Register,
    },
    /// Notes that a half float is read from two bytes here, so that inference can choose a block format.
    Scale {
        block: Register,
        index: Register,
    },
    /// A part of a Java array of arrays, which has `rank` dimensions left.
    Row {
        to: Register,
        block: Register,
        index: Register,
        rank: u8,
    },
    /// Private memory. Unused extents are 1.
    Allocate {
        to: Register,
        shape: [Register; 3],
        rank: u8,
        lanes: u8,
        is_zeroed: bool,
    },
    AllocateLocal {
        to: Register,
        array: u32,
        length: Register,
    },
    Id {
        to: Register,
        id: GridValue,
        axis: u8,
    },
    /// Asks for a thread for each step of a `@Parallel` loop.
    Iterations {
        axis: u8,
        distance: Register,
        step: Register,
    },
    Barrier,
    /// An exchange among the 32 threads of a SIMD group.
    Simd {
        exchange: SimdOp,
        to: Register,
        value: Register,
        delta: Register,
    },
    CarriedWrite {
        local: u32,
    },
    /// `is_stale` is set while the value may be meant to come from another iteration.
    CarriedRead {
        local: u32,
        is_stale: Register,
    },
    Print {
        message: u32,
    },
    Throw,
    Halt,
}

/// Where an operation comes from.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    pub span: Span,
    pub phase: Phase,
    /// For an access: the expression that names the memory, and what is in it.
    pub container: Span,
    pub element: Element,
    pub field: Option<FieldId>,
}

/// A position relative to the `@Parallel` loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Before,
    Inside,
    After,
}

/// A `printf` call, or a step of a trace.
#[derive(Debug)]
pub struct Message {
    pub format: String,
    pub arguments: Vec<Printed>,
    pub is_trace: bool,
}

#[derive(Debug)]
pub enum Printed {
    Number(Element, Register),
    Text(String),
    Lanes(Element, Vec<Register>),
}

impl Op {
    pub fn result(self) -> Option<Register> {
        use Op::*;
        match self {
            Move { to, .. } | Binary { to, .. } | Convert { to, .. } | Apply { to, .. } | Fma { to, .. } => Some(to),
            Load { to, .. } | Atomic { to, .. } | Extent { to, .. } | Row { to, .. } | Id { to, .. } => Some(to),
            Allocate { to, .. } | AllocateLocal { to, .. } | Simd { to, .. } => Some(to),
            _ => None,
        }
    }

    /// The block and the index of an access to memory.
    pub fn access(self) -> Option<(Register, Register)> {
        match self {
            Op::Load { block, index, .. } | Op::Store { block, index, .. } | Op::Atomic { block, index, .. } => {
                Some((block, index))
            }
            _ => None,
        }
    }
}

impl Code {
    /// No code at all, for a kernel that cannot be compiled.
    pub fn of_parameters(program: &Program, kernel: &Kernel) -> Code {
        let parameters = parameters::of(program, &kernel.entry);
        let needs_grid = parameters.iter().any(|it| matches!(it.form, Form::Context));
        Code { constants: vec![None; parameters.len()], needs_grid, parameters, ..Code::default() }
    }

    pub fn op(&self, at: Address) -> Op {
        self.ops[at as usize]
    }

    pub fn site(&self, at: Address) -> &Site {
        &self.sites[at as usize]
    }

    /// Whether a thread may run an operation more than once.
    pub fn is_in_loop(&self, at: Address) -> bool {
        self.ops[at as usize..]
            .iter()
            .any(|op| matches!(*op, Op::Jump { target } | Op::Branch { target, .. } if target <= at))
    }

    pub fn constant(&self, register: Register) -> Option<Word> {
        self.constants[register as usize]
    }
}
