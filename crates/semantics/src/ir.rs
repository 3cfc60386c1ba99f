//! The typed IR: a tree for each method, with names resolved and Java's implicit steps spelled out.
//!
//! Conversions, boxing, varargs arrays and `for`-each loops are explicit, and constant expressions are folded as javac
//! folds them. Operands are evaluated from left to right. [`crate::Node`] walks the tree.

use std::rc::Rc;

use smol_str::SmolStr;
pub use stormglass_syntax::ast::{BinaryOp, UnaryOp};

use crate::{ClassId, Constant, FieldId, MethodId, Span, Type};

/// An index into [`Function::locals`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub u32);

/// Distinct for each expression of a function, and below [`Function::expression_count`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ExprId(pub u32);

/// Names the loop, switch or labelled statement that a jump refers to. Distinct within a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Label(pub u32);

#[derive(Debug)]
pub struct Function {
    /// For a lambda, the method that it is written in.
    pub method: MethodId,
    pub kind: FunctionKind,
    /// The method's name, or the lambda.
    pub span: Span,
    /// `this` first, if there is one. A lambda's start with the locals that it captures.
    pub parameters: Vec<LocalId>,
    pub locals: Vec<Local>,
    pub body: Block,
    pub expression_count: u32,
    /// The methods and constructors that it names in calls, outside its lambdas, each once.
    pub callees: Vec<MethodId>,
    /// Values that javac refuses where they stand. The IR converts them as a cast would.
    pub mismatches: Vec<Mismatch>,
    /// The lambdas and anonymous methods that stand directly in it.
    pub(crate) lambdas: Vec<Rc<Function>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Mismatch {
    pub span: Span,
    pub found: Type,
    pub wanted: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Method,
    /// `captures` counts its leading parameters that are captured.
    Lambda {
        captures: usize,
    },
    /// A method of an anonymous or local class, which captures as a lambda does.
    Anonymous {
        captures: usize,
    },
}

#[derive(Clone, Debug)]
pub struct Local {
    /// `this`, a name from the source, or empty for a local that lowering made up.
    pub name: SmolStr,
    pub ty: Type,
    /// Its name where it is declared.
    pub span: Span,
    pub is_parallel: bool,
    pub is_reduce: bool,
    /// The local of the same name that was in scope where it is declared.
    pub(crate) hides: Option<LocalId>,
}

impl Function {
    pub fn local(&self, id: LocalId) -> &Local {
        &self.locals[id.0 as usize]
    }

    /// The parameters that are written in its parameter list: those that a task's arguments are passed to.
    pub fn declared_parameters(&self) -> &[LocalId] {
        let implicit = match self.kind {
            FunctionKind::Lambda { captures } | FunctionKind::Anonymous { captures } => captures,
            FunctionKind::Method => {
                usize::from(self.parameters.first().is_some_and(|&it| self.local(it).name == "this"))
            }
        };
        &self.parameters[implicit..]
    }
}

pub type Block = Vec<Stmt>;

#[derive(Debug)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StmtKind {
    Expr(Expr),
    Declare(LocalId, Option<Expr>),
    If {
        condition: Expr,
        then: Block,
        otherwise: Block,
    },
    Loop(Box<Loop>),
    Switch(Box<Switch>),
    /// A labelled statement other than a loop or a switch.
    Labelled(Label, Block),
    /// Also ends each arrow case of a switch statement.
    Break(Label),
    Continue(Label),
    /// Ends a switch expression with a value.
    Yield(Label, Expr),
    Return(Option<Expr>),
    Throw(Expr),
    Assert(Expr),
    Try {
        body: Block,
        catches: Vec<Catch>,
        finally: Block,
    },
    Synchronized(Expr, Block),
    /// A syntax error. It could do anything, and the whole statements found inside it may or may not run.
    Broken(Block),
}

#[derive(Debug)]
pub struct Loop {
    pub label: Label,
    pub init: Block,
    pub condition: Option<Expr>,
    pub update: Vec<Expr>,
    pub body: Block,
    /// False for a `do` loop.
    pub tests_first: bool,
    /// The `@Parallel` local that `init` declares.
    pub parallel: Option<LocalId>,
    /// From the keyword to the start of the body.
    pub header: Span,
}

#[derive(Debug)]
pub struct Catch {
    pub local: LocalId,
    pub body: Block,
    pub header: Span,
}

/// Control enters at the matching case and falls through the later ones.
#[derive(Debug)]
pub struct Switch {
    pub label: Label,
    /// An `int`, unless it is an enum, a string or an object to match with patterns.
    pub subject: Expr,
    pub cases: Vec<Case>,
}

#[derive(Debug)]
pub struct Case {
    /// Constants, or reads of enum constants.
    pub values: Vec<Expr>,
    pub is_default: bool,
    /// A type pattern, and the local that it binds.
    pub pattern: Option<(Type, Option<LocalId>)>,
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    /// Without any parentheses around it. An implicit conversion has the span of its operand.
    pub span: Span,
    pub id: ExprId,
}

#[derive(Debug)]
pub enum ExprKind {
    Const(Constant),
    Local(LocalId),
    /// A static field has no object.
    Field(Option<Box<Expr>>, FieldId),
    Index(Box<Expr>, Box<Expr>),
    /// The length of a Java array.
    Length(Box<Expr>),
    /// The operand is promoted. It is never `Plus`.
    Unary(UnaryOp, Box<Expr>),
    /// Numeric operands are promoted to one type, except that a shift's count keeps its own.
    Binary(BinaryOp, Box<Expr>, Box<Expr>),
    Conditional(Box<Expr>, Box<Expr>, Box<Expr>),
    /// From one primitive type to another, cast or implied.
    Convert(Box<Expr>),
    /// Changes the type and keeps the value: a cast of a reference, boxing or unboxing.
    Cast(Box<Expr>),
    InstanceOf {
        value: Box<Expr>,
        class: Type,
        binding: Option<LocalId>,
    },
    /// The target is a `Local`, `Field` or `Index`, and the value already has its type.
    Assign {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// A compound assignment, `++` or `--`. The target is evaluated once and converted to `operand`, the type that
    /// the operator works in, and the result is converted back. `postfix` makes the old value the result.
    Update {
        op: BinaryOp,
        target: Box<Expr>,
        value: Box<Expr>,
        operand: Type,
        postfix: bool,
    },
    /// Also `this(...)` and `super(...)`, which call a constructor on `this`.
    Call(Box<Call>),
    /// Allocates an object of the expression's type and calls its constructor. The call has no receiver.
    New(Box<Call>),
    /// The lengths of as many dimensions as are allocated.
    NewArray(Vec<Expr>),
    /// An array initialiser, or packed varargs.
    ArrayLiteral(Vec<Expr>),
    /// String concatenation at run time.
    Concat(Box<Expr>, Box<Expr>),
    Lambda(Rc<Function>),
    MethodRef(Box<MethodRef>),
    Switch(Box<Switch>),
    ClassLiteral(Type),
    Unresolved(Box<Unresolved>),
}

#[derive(Debug)]
pub struct Call {
    pub method: MethodId,
    pub receiver: Option<Expr>,
    /// One for each parameter, converted to its type.
    pub arguments: Vec<Expr>,
    /// Whether the receiver's class may choose another method. See [`crate::Program::dispatch`].
    pub is_virtual: bool,
    /// The method's name.
    pub name_span: Span,
}

#[derive(Debug)]
pub struct MethodRef {
    /// The object of a bound reference such as `this::run`.
    pub receiver: Option<Expr>,
    /// Which one is meant depends on the arguments that it will get.
    pub overloads: Vec<MethodId>,
    pub name_span: Span,
}

/// A name, call or `new` that did not resolve, or a syntax error.
#[derive(Debug)]
pub struct Unresolved {
    /// The class that was asked for the member, where that much is known.
    pub owner: Option<ClassId>,
    /// `new` for a constructor, and empty for a syntax error.
    pub name: SmolStr,
    pub is_call: bool,
    pub receiver: Option<Expr>,
    pub arguments: Vec<Expr>,
    pub name_span: Span,
}

impl Expr {
    pub fn constant(&self) -> Option<&Constant> {
        if let ExprKind::Const(constant) = &self.kind { Some(constant) } else { None }
    }

    pub fn local(&self) -> Option<LocalId> {
        if let ExprKind::Local(local) = self.kind { Some(local) } else { None }
    }

    /// The expression under any boxing, unboxing and casts of references.
    pub fn without_casts(&self) -> &Expr {
        let mut inner = self;
        while let ExprKind::Cast(operand) = &inner.kind {
            inner = operand;
        }
        inner
    }

    /// The expression under any casts and conversions.
    pub fn without_conversions(&self) -> &Expr {
        let mut inner = self;
        while let ExprKind::Cast(operand) | ExprKind::Convert(operand) = &inner.kind {
            inner = operand;
        }
        inner
    }

    /// The operator and the operands of a binary operation or a compound assignment.
    pub fn operation(&self) -> Option<(BinaryOp, &Expr, &Expr)> {
        match &self.kind {
            ExprKind::Binary(op, left, right) | ExprKind::Update { op, target: left, value: right, .. } => {
                Some((*op, left, right))
            }
            _ => None,
        }
    }

    /// What an assignment or an update writes to.
    pub fn assigned(&self) -> Option<&Expr> {
        match &self.kind {
            ExprKind::Assign { target, .. } | ExprKind::Update { target, .. } => Some(target),
            _ => None,
        }
    }
}
