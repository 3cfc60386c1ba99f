//! Changes text token by token. Most changes leave it well-formed, so that they get past the parser.

use std::ops::Range;

use fastrand::Rng;

use crate::seeds::pick;

/// Each line lists tokens that can stand in each other's place. The first lists the numbers.
const KINDS: &str = include_str!("../seeds/kinds.txt");
/// Each line is Java in which `$` is what gets wrapped, `§` a name from nearby, `#` a number and `¤` a type.
const EXPRESSIONS: &str = include_str!("../seeds/expressions.txt");
const STATEMENTS: &str = include_str!("../seeds/statements.txt");
const NOISE: &[&str] = &[
    "\"", "'", "\"\"\"", "\\", "\\u0041", "\\u", "/*", "*/", "//", "\r", "\r\n", "\0", "\u{feff}", "é", "😀",
    "\u{fffd}", "{", "}", "(", ")", "[", "]", "<", ">", ";", ",", ".", "...", "::", "->", "@", "=", "${", "%", "-",
];
/// How many tokens away a name is likely to be in scope.
const NEARBY: usize = 120;

/// Words, numbers, runs of operator signs, and single characters of any other sort. Together they are the text.
pub fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let is_operator = |it: char| "+-*/%&|^<>=!".contains(it);
        let continues = |it: char| match first {
            '0'..='9' => it.is_alphanumeric() || it == '.',
            _ if is_word(text) => it.is_alphanumeric() || it == '_',
            ' ' => it == ' ',
            _ => is_operator(first) && is_operator(it),
        };
        let length = text.find(|it| !continues(it)).unwrap_or(text.len()).max(first.len_utf8());
        let (token, rest) = text.split_at(length);
        tokens.push(token);
        text = rest;
    }
    tokens
}

fn is_word(token: &str) -> bool {
    token.starts_with(|it: char| it.is_alphabetic() || it == '_')
}

fn is_number(token: &str) -> bool {
    token.starts_with(|it: char| it.is_ascii_digit())
}

/// The tokens that can replace this one.
fn kind_of(token: &str) -> Option<&'static str> {
    KINDS.lines().find(|kind| is_number(token) || kind.split(' ').any(|it| it == token))
}

fn one_like(token: &str, rng: &mut Rng) -> Option<&'static str> {
    rng.choice(Vec::from_iter(kind_of(token)?.split(' ')))
}

/// Makes a few changes, some with parts of `donor`.
pub fn mutate(text: &str, donor: &str, is_java: bool, rng: &mut Rng) -> String {
    let (mut text, donor) = (text.to_owned(), Text::new(donor));
    for _ in 0..1 << rng.u8(..if is_java { 4 } else { 2 }) {
        let old = Text::new(&text);
        if let Some((range, new)) = (0..50).find_map(|_| old.change(&donor, is_java, rng)) {
            text = [old.get(0..range.start), new, old.get(range.end..old.tokens.len())].concat();
        }
    }
    text
}

struct Text<'a> {
    tokens: Vec<&'a str>,
    /// Where the licence and the imports end. Few changes go before it.
    start: usize,
}

impl<'a> Text<'a> {
    fn new(text: &'a str) -> Text<'a> {
        let tokens = tokens(text);
        Text { start: tokens.iter().rposition(|&it| it == "import").unwrap_or(0), tokens }
    }

    fn get(&self, range: Range<usize>) -> String {
        self.tokens[range].concat()
    }

    fn anywhere(&self, rng: &mut Rng) -> Option<usize> {
        let start = if rng.u8(..20) == 0 { 0 } else { self.start };
        rng.choice(start..self.tokens.len())
    }

    /// The tokens to replace and their replacement, or `None` if the dice chose a change that does not fit its place.
    fn change(&self, donor: &Text<'_>, is_java: bool, rng: &mut Rng) -> Option<(Range<usize>, String)> {
        let at = self.anywhere(rng)?;
        let (token, here) = (self.tokens[at], at..at + 1);
        let (source, from) = if rng.bool() { (donor, donor.anywhere(rng)?) } else { (self, self.anywhere(rng)?) };
        Some(match rng.u8(..if is_java { 200 } else { 130 }) {
            0..60 => (here, one_like(token, rng)?.to_owned()),
            60..90 => (here, self.name_near(at, rng).filter(|_| self.is_variable(at))?.to_owned()),
            90..105 => (self.operand(at)?, self.adopt(source, source.operand(from)?, at, rng)),
            105..115 => (self.group(at)?, source.get(source.group(from).filter(|_| source.tokens[from] == token)?)),
            115..120 => {
                let lines = self.lines(at)?;
                (lines.start..lines.start, self.adopt(source, source.lines(from)?, at, rng))
            }
            120..122 => (self.lines(at)?, String::new()),
            122..124 => self.repeated(self.lines(at)?, rng),
            124..130 if is_java && rng.u8(..8) > 0 => return None,
            124 => (at..self.tokens.len(), String::new()),
            125 => (here, String::new()),
            126 => self.repeated(at..self.tokens.len().min(at + rng.usize(1..8)), rng),
            127..130 => (at..at, (*pick(rng, NOISE)).to_owned()),
            130..185 => self.wrapped(self.operand(at)?, EXPRESSIONS, rng),
            _ => self.wrapped(self.lines(at)?, STATEMENTS, rng),
        })
    }

    fn repeated(&self, range: Range<usize>, rng: &mut Rng) -> (Range<usize>, String) {
        let text = self.get(range.clone());
        (range, text.repeat((*pick(rng, &[2, 2, 3, 30, 500])).min(20_000 / text.len() + 1)))
    }

    fn wrapped(&self, range: Range<usize>, templates: &str, rng: &mut Rng) -> (Range<usize>, String) {
        let template = *pick(rng, &Vec::from_iter(templates.lines()));
        let mut text = self.get(range.clone());
        // Wrapping the same code many times shows up whatever costs double for each level.
        let times = if template.matches('$').count() == 1 && rng.u8(..20) == 0 { 40 } else { 1 };
        for _ in 0..times {
            let fill = |it: char| match it {
                '$' => text.clone(),
                '§' => self.name_near(range.start, rng).unwrap_or("i").to_owned(),
                '#' => one_like("0", rng).unwrap_or_default().to_owned(),
                '¤' => one_like("int", rng).unwrap_or_default().to_owned(),
                _ => it.to_string(),
            };
            text = template.chars().map(fill).collect();
        }
        (range, text)
    }

    /// Part of another text, with the variables that this one lacks renamed to some from near `at`.
    fn adopt(&self, source: &Text<'_>, range: Range<usize>, at: usize, rng: &mut Rng) -> String {
        let renamed = range.map(|from| match source.tokens[from] {
            token if source.is_variable(from) && !self.tokens.contains(&token) => {
                self.name_near(at, rng).unwrap_or(token)
            }
            token => token,
        });
        renamed.collect()
    }

    fn is_variable(&self, at: usize) -> bool {
        let token = self.tokens[at];
        token.starts_with(char::is_lowercase)
            && self.tokens.get(at + 1) != Some(&"(")
            && self.tokens[at.saturating_sub(1)] != "."
            && kind_of(token).is_none()
    }

    fn name_near(&self, at: usize, rng: &mut Rng) -> Option<&'a str> {
        let mut tries = (0..30).map(|_| rng.usize(at.saturating_sub(NEARBY)..=at));
        tries.find(|&it| self.is_variable(it)).map(|it| self.tokens[it])
    }

    /// From the opening bracket at `at` to its partner.
    fn group(&self, at: usize) -> Option<Range<usize>> {
        let mut depths = self.depths(at);
        depths.next().filter(|&(_, depth)| depth > 0)?;
        depths.find(|&(_, depth)| depth == 0).map(|(last, _)| at..last + 1)
    }

    /// The line around `at`, and as many more as close its brackets.
    fn lines(&self, at: usize) -> Option<Range<usize>> {
        let start = self.tokens[..at].iter().rposition(|&it| it == "\n").map_or(0, |it| it + 1);
        let mut depths = self.depths(start).take_while(|&(_, depth)| depth >= 0);
        depths.find(|&(last, depth)| depth == 0 && self.tokens[last] == "\n").map(|(last, _)| start..last + 1)
    }

    /// The value that begins at `at`, with its calls, fields and indices.
    fn operand(&self, at: usize) -> Option<Range<usize>> {
        let before = self.tokens[..at].iter().rfind(|it| !it.trim().is_empty())?;
        let is_value = is_number(self.tokens[at]) || is_word(self.tokens[at]) && kind_of(self.tokens[at]).is_none();
        if !is_value || is_word(before) || [".", "@", "]"].contains(before) {
            return None;
        }
        let mut end = at + 1;
        loop {
            end = match self.tokens.get(end) {
                Some(&".") => self.tokens.len().min(end + 2),
                Some(&"(" | &"[") => self.group(end)?.end,
                _ => return Some(at..end),
            }
        }
    }

    /// Each position from `start` on, with the number of brackets that are open after it.
    fn depths(&self, start: usize) -> impl Iterator<Item = (usize, i32)> {
        (start..self.tokens.len()).scan(0, |depth, at| {
            *depth += match self.tokens[at] {
                "(" | "[" | "{" => 1,
                ")" | "]" | "}" => -1,
                _ => 0,
            };
            Some((at, *depth))
        })
    }
}
