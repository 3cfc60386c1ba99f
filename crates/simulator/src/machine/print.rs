//! `printf`, with the conversions that OpenCL C and Java have in common.

use super::{Machine, Observer, Printout};
use crate::arithmetic::{self, Word};
use crate::code::{Address, Printed};
use crate::recipe::Element;

const MOST_PRINTED: usize = 10_000;
const WIDEST: usize = 200;

/// What stands between a `%` and its letter.
struct Specification<'a> {
    flags: &'a str,
    width: usize,
    precision: Option<usize>,
}

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn print(&mut self, at: Address, message: u32, registers: &[Word]) {
        let message = &self.code.messages[message as usize];
        let Observer::Output(traced) = self.options.observer else { return };
        if self.me == 0 || message.is_trace && traced != Some(self.id()) {
            return;
        }
        if self.run.printed.len() >= MOST_PRINTED {
            self.run.unprinted += 1;
            return;
        }
        let text = format(&message.format, &message.arguments, registers);
        self.run.printed.push(Printout { step: self.step(at), text, is_trace: message.is_trace });
    }
}

fn format(mut rest: &str, arguments: &[Printed], registers: &[Word]) -> String {
    let (mut text, mut arguments) = (String::new(), arguments.iter());
    while let Some((before, after)) = rest.split_once('%') {
        let is_letter = |it: char| it == '%' || it.is_ascii_alphabetic() && !matches!(it, 'l' | 'h' | 'v');
        let Some(end) = after.find(is_letter) else { break };
        let (specification, letter) = (Specification::parse(&after[..end]), after.as_bytes()[end]);
        text.push_str(before);
        rest = &after[end + 1..];
        let show = |kind, register: u32| specification.number(letter, kind, registers[register as usize]);
        text += &match letter {
            b'%' => "%".to_owned(),
            b'n' => "\n".to_owned(),
            _ => match arguments.next() {
                Some(&Printed::Number(kind, register)) => show(kind, register),
                Some(Printed::Text(text)) => specification.pad(text.clone()),
                Some(Printed::Lanes(kind, lanes)) => {
                    format!("({})", lanes.iter().map(|&it| show(*kind, it)).collect::<Vec<_>>().join(", "))
                }
                None => "<missing>".to_owned(),
            },
        };
    }
    text + rest
}

impl Specification<'_> {
    fn parse(text: &str) -> Specification<'_> {
        let text = text.split(['l', 'h', 'v']).next().unwrap_or_default();
        let (flags, numbers) = text.split_at(text.len() - text.trim_start_matches(['-', '+', '0', ' ', '#']).len());
        let mut numbers = numbers.split('.').map(|it| it.parse().unwrap_or(0).min(WIDEST));
        Specification { flags, width: numbers.next().unwrap_or(0), precision: numbers.next() }
    }

    /// A letter that does not suit the value still shows the value.
    fn number(&self, letter: u8, kind: Element, word: Word) -> String {
        let (value, digits) = (arithmetic::number(kind, word), self.precision.unwrap_or(6));
        let unsigned = if kind == Element::LONG { word } else { word & 0xffff_ffff };
        let text = match (letter, kind.is_floating()) {
            (b'f' | b'F', _) => format!("{value:.digits$}"),
            (b'e' | b'E', _) => match format!("{value:.digits$e}").split_once('e') {
                Some((mantissa, power)) => format!("{mantissa}{}{:+03}", letter as char, power.parse().unwrap_or(0)),
                None => value.to_string(),
            },
            (b'd' | b'i', false) => (word as i64).to_string(),
            (b'u', false) => unsigned.to_string(),
            (b'x', false) => format!("{unsigned:x}"),
            (b'X', false) => format!("{unsigned:X}"),
            (b'o', false) => format!("{unsigned:o}"),
            (b'c', false) => char::from_u32(word as u32).unwrap_or('?').to_string(),
            _ => arithmetic::show(kind, word),
        };
        self.pad(if self.flags.contains('+') && value >= 0.0 { format!("+{text}") } else { text })
    }

    fn pad(&self, text: String) -> String {
        let width = self.width;
        if self.flags.contains('-') {
            format!("{text:<width$}")
        } else if self.flags.contains('0') {
            let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+'])));
            format!("{sign}{digits:0>0$}", width.saturating_sub(sign.len()))
        } else {
            format!("{text:>width$}")
        }
    }
}
