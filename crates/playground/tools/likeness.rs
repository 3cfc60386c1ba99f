//! Orders texts so that each repeats as much as it can of those just before it.

use std::collections::{HashMap, VecDeque};

// These four were tuned on the module. Values near them change its size by about 1% at most.
/// The length of a phrase, the unit in which texts are compared.
const PHRASE_BYTES: usize = 6;
/// A phrase in more texts than this is always at hand, so it says nothing of where a text belongs.
const MOST_HOLDERS: usize = 200;
/// How far back a repeat counts. gzip can reach twice as far, but pays more for a far repeat.
const WINDOW_BYTES: usize = 16_000;
/// It is added to each length, so that a tiny text does not win with a single phrase.
const HANDICAP_BYTES: usize = 20;

/// The indices of the texts. Each is the one of those left that has the most in common with the window, for its length.
pub fn order(texts: &[&[u8]]) -> Vec<usize> {
    let mut window = Window::new(texts);
    let mut left = Vec::from_iter(0..texts.len());
    let mut order = Vec::new();
    loop {
        let share = |at: usize| window.scores[left[at]] * 1024 / (texts[left[at]].len() + HANDICAP_BYTES) as i64;
        let Some(best) = (0..left.len()).max_by_key(|&at| share(at)) else { return order };
        let text = left.remove(best);
        window.push(text);
        order.push(text);
    }
}

struct Phrase {
    /// The texts that have it.
    holders: Vec<usize>,
    /// How many of them are in the window.
    in_window: u32,
}

/// The texts that were placed last.
struct Window<'a> {
    texts: &'a [&'a [u8]],
    phrases: Vec<Phrase>,
    /// For each text, its indices into `phrases`.
    phrases_of: Vec<Vec<usize>>,
    /// For each text, the worth of those of its phrases that are in the window.
    scores: Vec<i64>,
    members: VecDeque<usize>,
    bytes: usize,
}

impl<'a> Window<'a> {
    fn new(texts: &'a [&'a [u8]]) -> Self {
        let mut holders_of: HashMap<&[u8], Vec<usize>> = HashMap::new();
        for (text, bytes) in texts.iter().enumerate() {
            for phrase in bytes.windows(PHRASE_BYTES) {
                let holders = holders_of.entry(phrase).or_default();
                if holders.last() != Some(&text) {
                    holders.push(text);
                }
            }
        }
        let (mut phrases, mut phrases_of) = (Vec::new(), vec![Vec::new(); texts.len()]);
        for holders in holders_of.into_values().filter(|it| (2..=MOST_HOLDERS).contains(&it.len())) {
            for &text in &holders {
                phrases_of[text].push(phrases.len());
            }
            phrases.push(Phrase { holders, in_window: 0 });
        }
        Window { texts, phrases, phrases_of, scores: vec![0; texts.len()], members: VecDeque::new(), bytes: 0 }
    }

    fn push(&mut self, text: usize) {
        while self.bytes > WINDOW_BYTES {
            let Some(oldest) = self.members.pop_front() else { break };
            self.bytes -= self.texts[oldest].len();
            self.count(oldest, -1);
        }
        self.members.push_back(text);
        self.bytes += self.texts[text].len();
        self.count(text, 1);
    }

    /// Counts a text's phrases into the window with a `step` of 1, or out of it with -1.
    fn count(&mut self, text: usize, step: i32) {
        for &index in &self.phrases_of[text] {
            let phrase = &mut self.phrases[index];
            let was_absent = phrase.in_window == 0;
            phrase.in_window = phrase.in_window.strict_add_signed(step);
            if was_absent || phrase.in_window == 0 {
                // The rarer a phrase, the fewer other chances there are to repeat it.
                let worth = (self.texts.len() / phrase.holders.len()).ilog2();
                for &holder in &phrase.holders {
                    self.scores[holder] += i64::from(step) * i64::from(worth);
                }
            }
        }
    }
}
