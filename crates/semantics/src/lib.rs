//! What Java source means: names, types, constants, kernels, and one typed [`ir`] for rules and the simulator.
//!
//! There is no classpath. A name resolves to the project's sources or to the tables of the TornadoVM API and the JDK,
//! and anything else is [`Type::Unknown`] or [`ir::ExprKind::Unresolved`]. Everything is worked out on first use.

mod classes;
mod constant;
mod declare;
mod edit;
mod gaps;
mod illegal;
pub mod ir;
mod kernels;
mod library;
mod lower;
mod members;
mod memo;
mod names;
mod overload;
mod previous;
mod program;
mod snippet;
mod sources;
mod symbols;
mod target;
mod task_code;
mod tasks;
mod types;
mod unassigned;
mod vocabulary;
mod walk;

pub use constant::Constant;
pub use gaps::{Coverage, Gap, GapKind};
pub use kernels::{Kernel, Style};
pub use library::{API_TABLE, OTHER_VERSIONS_TABLE};
pub use memo::{Derived, Edit, Memo};
pub use program::Program;
pub use snippet::Snippet;
pub use sources::{File, FileId, Piece, Span, mentions_task};
pub use stormglass_syntax::ast::{Flags, TypeKind};
pub use stormglass_syntax::{
    Construct, MAX_NESTING, Piece as TreePiece, SourceFile, TextRange, is_word, token_pairs, tokens,
};
pub use symbols::{ApiFamily, Class, ClassId, Field, FieldId, Method, MethodId, MethodKind, Origin};
pub use target::{Backend, Probed, Target, Version};
pub use tasks::{TaskSite, TaskTarget};
pub use types::{Element, Prim, Type};
pub use vocabulary::{Addressing, AtomicOp, CountedLoop, Extent, GridValue, Meaning, Shape, SimdOp};
pub use walk::{Invocation, Node};
