//! Runs tree-sitter on one piece and copies its tree into ours.

mod declaration;
mod expression;
mod literal;
mod statement;

use std::cell::RefCell;

use smol_str::SmolStr;
use tree_sitter::{Node, Parser, Tree};

use crate::lexer::{Lexer, Token};
use crate::{MAX_NESTING, TextRange, ast};

#[derive(Debug, Default)]
pub struct Parsed<T> {
    pub tree: T,
    pub suppressions: Vec<Suppression>,
    pub has_errors: bool,
    /// Part of the tree lay deeper than [`MAX_NESTING`] and was replaced by a broken node.
    pub too_deep: bool,
}

/// One string in a `@SuppressWarnings`, with the declaration that it covers.
#[derive(Debug)]
pub struct Suppression {
    pub key: SmolStr,
    pub covers: TextRange,
}

fn run_parser(text: &str) -> Option<Tree> {
    thread_local! {
        static PARSER: RefCell<Parser> = RefCell::new({
            let mut parser = Parser::new();
            parser.set_language(&tree_sitter_java::LANGUAGE.into()).expect("Cargo.lock pins a matching grammar");
            parser
        });
    }
    // Java also ends a line, and with it a comment, at a lone carriage return; the grammar does not.
    PARSER.with_borrow_mut(|parser| parser.parse(text.replace('\r', "\n"), None))
}

/// Parses a whole file with tree-sitter and nothing more, as the baseline of benchmarks. Returns its number of nodes.
pub fn parse_whole_file(text: &str) -> usize {
    run_parser(text).map_or(0, |tree| tree.root_node().descendant_count())
}

pub(crate) fn outline(skeleton: &str, body_starts: &[u32]) -> Parsed<ast::Outline> {
    let text = format!("{skeleton}{}", missing_braces(skeleton));
    Reader::read(&text, 0, body_starts, |reader, root| reader.outline(root))
}

pub(crate) fn body(block: &str) -> Parsed<ast::Block> {
    // A constructor's body admits every statement, `super(...)` included.
    const PREFIX: &str = "class A{A()";
    let text = format!("{PREFIX}{block}\n{}}}", missing_braces(block));
    Reader::read(&text, PREFIX.len(), &[], |reader, root| {
        if root.has_error() {
            return reader.salvage(root, PREFIX.len());
        }
        let members = root.named_child(0).and_then(|class| class.child_by_field_name("body"));
        let constructor = members.and_then(|members| members.named_child(0));
        reader.block(constructor.and_then(|constructor| constructor.child_by_field_name("body")))
    })
}

fn missing_braces(text: &str) -> String {
    let open = Lexer::new(text, 0).fold(0_usize, |open, (token, _)| match token {
        Token::Punct(b'{') => open + 1,
        Token::Punct(b'}') => open.saturating_sub(1),
        _ => open,
    });
    "}".repeat(open)
}

struct Reader<'a> {
    text: &'a str,
    /// How many bytes of `text` precede the piece.
    prefix: usize,
    body_starts: &'a [u32],
    depth: usize,
    too_deep: bool,
    suppressions: Vec<Suppression>,
}

impl<'a> Reader<'a> {
    fn read<T: Default>(
        text: &'a str,
        prefix: usize,
        body_starts: &'a [u32],
        read: impl FnOnce(&mut Reader<'a>, Node<'_>) -> T,
    ) -> Parsed<T> {
        let Some(parsed) = run_parser(text) else { return Parsed { has_errors: true, ..Parsed::default() } };
        let mut reader = Reader { text, prefix, body_starts, depth: 0, too_deep: false, suppressions: Vec::new() };
        let tree = read(&mut reader, parsed.root_node());
        let has_errors = parsed.root_node().has_error();
        Parsed { tree, suppressions: reader.suppressions, has_errors, too_deep: reader.too_deep }
    }

    /// Runs `read` one level deeper, unless that is past the limit.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth >= MAX_NESTING {
            self.too_deep = true;
            return None;
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    fn range(&self, node: Node<'_>) -> TextRange {
        TextRange::new(node.start_byte().saturating_sub(self.prefix), node.end_byte().saturating_sub(self.prefix))
    }

    fn spelling(&self, node: Node<'_>) -> &'a str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    fn name(&self, node: Node<'_>) -> ast::Name {
        ast::Name { text: self.spelling(node).into(), range: self.range(node) }
    }
}

/// The named children, without comments.
fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra() || child.is_error()).collect()
}

/// Trees are kept, and most of their lists have one item where a growing `Vec` would hold room for four.
fn exact<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut list: Vec<T> = items.collect();
    list.shrink_to_fit();
    list
}

fn fields<'t>(node: Node<'t>, name: &str) -> Vec<Node<'t>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

fn child_of_kind<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

/// Whether the parser skipped text between this node's own children, so that they may not belong together.
fn skips_text(node: Node<'_>) -> bool {
    node.has_error() && node.children(&mut node.walk()).any(|child| child.is_error())
}
