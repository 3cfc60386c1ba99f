//! Random trees of the forms in `grammar.txt`, their text, and their smaller relatives.

use std::sync::LazyLock;

use fastrand::Rng;

/// One line of the grammar.
#[derive(Debug, PartialEq, Eq)]
struct Form {
    sort: &'static str,
    weight: u32,
    place: Option<&'static str>,
    java: &'static str,
    /// The text before each hole, its sort, and whether it lies in a loop that this form opens.
    holes: Vec<(&'static str, &'static str, bool)>,
    tail: &'static str,
}

static FORMS: LazyLock<Vec<Form>> = LazyLock::new(|| {
    let lines = include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| Form::parse(line).unwrap_or_else(|| panic!("grammar.txt has a bad line: {line}"))).collect()
});

const COUNTERS: [&str; 3] = ["j", "k", "m"];

impl Form {
    fn parse(line: &'static str) -> Option<Form> {
        let (head, java) = line.split_once(": ")?;
        let (mut holes, mut end) = (Vec::new(), 0);
        for (at, _) in java.match_indices('{').filter(|(at, _)| java[at + 1..].starts_with(char::is_alphabetic)) {
            let (hole, _) = java[at + 1..].split_once('}')?;
            holes.push((&java[end..at], hole.trim_end_matches('+'), hole.ends_with('+')));
            end = at + hole.len() + 2;
        }
        let mut words = head.split(' ');
        let (sort, weight) = (words.next()?, words.next()?.parse().ok()?);
        Some(Form { sort, weight, place: words.next(), java, holes, tail: &java[end..] })
    }

    fn suits(&self, scope: Scope) -> bool {
        let has_counter = scope.loops < COUNTERS.len() || !self.java.contains('#');
        let needs_loop = self.place == Some("loop") || self.sort == "jump";
        has_counter
            && (scope.loops > 0 || !needs_loop)
            && self.place.is_none_or(|it| it == "loop" || it == scope.method)
    }
}

#[derive(Clone, Copy)]
struct Scope {
    method: &'static str,
    loops: usize,
}

impl Scope {
    fn enter(self, opens_loop: bool) -> Scope {
        Scope { loops: self.loops + usize::from(opens_loop), ..self }
    }
}

/// The body of a `kernel` or a `helper`, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    form: &'static Form,
    children: Vec<Tree>,
}

impl Tree {
    pub fn random(method: &'static str, rng: &mut Rng) -> Tree {
        Tree::grow(method, Scope { method, loops: 0 }, 0, rng)
    }

    fn grow(sort: &str, scope: Scope, depth: u32, rng: &mut Rng) -> Tree {
        // Each hole makes a form less likely the deeper it lies, which keeps kernels about as large as real ones.
        let odds = |form: &Form| f64::from(form.weight) * 0.87_f64.powi(depth as i32 * form.holes.len() as i32);
        let forms = Vec::from_iter(FORMS.iter().filter(|form| form.sort == sort && form.suits(scope)));
        let mut draw = rng.f64() * forms.iter().map(|form| odds(form)).sum::<f64>();
        let is_drawn = |form: &&&Form| {
            draw -= odds(form);
            draw < 0.0
        };
        let form = *forms.iter().find(is_drawn).unwrap_or(&forms[0]);
        let children = form.holes.iter().map(|&(_, sort, opens)| Tree::grow(sort, scope.enter(opens), depth + 1, rng));
        Tree { form, children: children.collect() }
    }

    fn simplest(sort: &str) -> Tree {
        let form = FORMS.iter().find(|form| form.sort == sort).expect("each hole names a sort");
        Tree { form, children: form.holes.iter().map(|&(_, sort, _)| Tree::simplest(sort)).collect() }
    }

    pub fn java(&self) -> String {
        self.text(0).replace("~~", "\n")
    }

    fn text(&self, loops: usize) -> String {
        let named = |text: &str| {
            let own = text.replace('#', COUNTERS.get(loops).unwrap_or(&""));
            own.replace('$', COUNTERS[loops.saturating_sub(1)])
        };
        let parts = self.form.holes.iter().zip(&self.children);
        let parts = parts.map(|(&(before, _, opens), child)| named(before) + &child.text(loops + usize::from(opens)));
        parts.chain([named(self.form.tail)]).collect()
    }

    fn nodes(&self) -> Vec<&Tree> {
        std::iter::once(self).chain(self.children.iter().flat_map(Tree::nodes)).collect()
    }

    /// The forms in it other than the simplest of each sort. They tell one kind of failure from another.
    pub fn features(&self) -> Vec<&'static str> {
        let unusual = self.nodes().into_iter().filter(|it| it.form != Tree::simplest(it.form.sort).form);
        unusual.map(|it| it.form.java).collect()
    }

    fn size(&self) -> (usize, usize) {
        (self.features().len(), self.nodes().len())
    }

    fn suits(&self, scope: Scope) -> bool {
        let mut parts = self.form.holes.iter().zip(&self.children);
        self.form.suits(scope) && parts.all(|(&(.., opens), child)| child.suits(scope.enter(opens)))
    }

    /// The bodies that one cut makes of this one. Cuts nearer the root, which remove more, come first.
    pub fn smaller(&self) -> Vec<Tree> {
        let mut trees = self.cuts();
        trees.retain(|it| it.size() < self.size() && it.suits(Scope { method: self.form.sort, loops: 0 }));
        trees
    }

    fn outermost(&self, sort: &str) -> Vec<&Tree> {
        match self.form.sort == sort {
            true => vec![self],
            false => self.children.iter().flat_map(|child| child.outermost(sort)).collect(),
        }
    }

    /// A cut puts the simplest tree, or one of its own parts, in the place of a node.
    fn cuts(&self) -> Vec<Tree> {
        let mut trees = vec![Tree::simplest(self.form.sort)];
        trees.extend(self.children.iter().flat_map(|child| child.outermost(self.form.sort)).cloned());
        for (at, child) in self.children.iter().enumerate() {
            for cut in child.cuts() {
                let mut tree = self.clone();
                tree.children[at] = cut;
                trees.push(tree);
            }
        }
        trees
    }
}
