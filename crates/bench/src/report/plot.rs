//! The parts that charts are made of: logarithmic axes, markers and a legend.

use maud::{Markup, html};

pub const WIDTH: f64 = 860.0;
pub const RIGHT: f64 = WIDTH - 30.0;
/// Below the legend.
pub const TOP: f64 = 40.0;

/// Colours that people with colour blindness can tell apart, each with a shape of its own around the origin.
const LOOKS: [(&str, &str); 7] = [
    ("#d55e00", "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"),
    ("#e69f00", "M0-7L7 0 0 7-7 0z"),
    ("#8a93a5", "M-2-7h4v14h-4z"),
    ("#56b4e9", "M0-6L6 5H-6z"),
    ("#0072b2", "M0 6L6-5H-6z"),
    ("#009e73", "M-5-5h10v10h-10z"),
    ("#cc79a7", "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z"),
];

/// Maps whole powers of ten onto a stretch of the picture.
#[derive(Clone, Copy)]
pub struct Axis {
    powers: (i32, i32),
    pub from: f64,
    pub to: f64,
}

impl Axis {
    /// Wide enough for the values, which must be positive.
    pub fn new(values: impl IntoIterator<Item = f64>, from: f64, to: f64) -> Axis {
        let powers = values.into_iter().map(f64::log10);
        let (low, high) = powers.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        Axis { powers: (low.floor() as i32, high.ceil().max(low.floor() + 1.0) as i32), from, to }
    }

    pub fn at(&self, value: f64) -> f64 {
        let share = (value.log10() - f64::from(self.powers.0)) / f64::from(self.powers.1 - self.powers.0);
        ((self.from + share * (self.to - self.from)) * 10.0).round() / 10.0
    }

    pub fn ends(&self) -> (f64, f64) {
        (10f64.powi(self.powers.0), 10f64.powi(self.powers.1))
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (self.powers.0..=self.powers.1).map(|power| 10f64.powi(power))
    }

    pub fn along_bottom(&self, bottom: f64, label: impl Fn(f64) -> String, title: &str) -> Markup {
        html! {
            @for tick in self.ticks() {
                path.grid d={ "M" (self.at(tick)) " " (TOP) "V" (bottom) } {}
                text.tick x=(self.at(tick)) y=(bottom + 14.0) text-anchor="middle" { (label(tick)) }
            }
            text.tick x=((self.from + self.to) / 2.0) y=(bottom + 36.0) text-anchor="middle" { (title) }
        }
    }

    pub fn along_side(&self, left: f64, label: impl Fn(f64) -> String) -> Markup {
        html! {
            @for tick in self.ticks() {
                path.grid d={ "M" (left) " " (self.at(tick)) "H" (RIGHT) } {}
                text.tick x=(left - 8.0) y=(self.at(tick)) text-anchor="end" { (label(tick)) }
            }
        }
    }
}

pub fn picture(bottom: f64, description: &str, content: &Markup) -> Markup {
    html! { svg viewBox={ "0 0 " (WIDTH) " " (bottom + 50.0) } role="img" aria-label=(description) { (content) } }
}

pub fn colour(series: usize) -> &'static str {
    LOOKS[series % LOOKS.len()].0
}

pub fn marker(series: usize, (x, y): (f64, f64), tooltip: &str) -> Markup {
    let (colour, shape) = LOOKS[series % LOOKS.len()];
    html! { path d=(shape) fill=(colour) transform={ "translate(" (x) " " (y) ")" } { title { (tooltip) } } }
}

/// About how wide text is.
pub fn width_of(text: &str) -> f64 {
    7.2 * text.chars().count() as f64
}

pub fn legend<'a>(entries: impl IntoIterator<Item = (usize, &'a str)>) -> Markup {
    let placed = entries.into_iter().scan(12.0, |x, (series, name)| {
        let at = std::mem::replace(x, *x + width_of(name) + 34.0);
        Some((series, name, at))
    });
    html! {
        @for (series, name, x) in placed {
            (marker(series, (x, 16.0), name))
            text x=(x + 12.0) y="16" { (name) }
        }
    }
}

/// Writes each name beside its marker, on the first side where it covers no marker and no earlier name.
pub fn labels(markers: &[(&str, f64, f64)]) -> Markup {
    // A box is its left edge, its width and its middle's height.
    let mut taken: Vec<(f64, f64, f64)> = markers.iter().map(|&(_, x, y)| (x - 6.0, 12.0, y)).collect();
    for &(name, x, y) in markers {
        let width = width_of(name);
        let sides = [(10.0, 0.0), (-8.0 - width, 0.0), (-width / 2.0, -15.0), (-width / 2.0, 15.0)];
        let sides = sides.map(|(across, down)| ((x + across).round(), width, y + down));
        let is_free = |new: &(f64, f64, f64)| {
            taken.iter().all(|old| old.0 + old.1 <= new.0 || new.0 + new.1 <= old.0 || (old.2 - new.2).abs() >= 13.0)
        };
        taken.push(sides.into_iter().find(is_free).unwrap_or(sides[0]));
    }
    html! {
        @for ((name, ..), (left, width, y)) in markers.iter().zip(&taken[markers.len()..]) {
            text x=((left + width / 2.0).round()) y=(y) text-anchor="middle" { (name) }
        }
    }
}
