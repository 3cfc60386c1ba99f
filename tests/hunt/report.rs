//! Prints what a hunt has found.

use std::collections::BTreeMap;

use stormglass_probe::Trial;
use stormglass_protocol::ProbeOutcome;

use crate::Case;
use crate::kernel::indented;

pub fn print(cases: &[Case]) {
    print_counts(cases);
    let fixed = Vec::from_iter(cases.iter().filter_map(|it| it.fixed));
    if !fixed.is_empty() {
        let wrong = fixed.iter().filter(|&&it| it != ProbeOutcome::Ok).count();
        println!("\n`--fix` makes {} of the reported failures check clean. {wrong} of those still fail.", fixed.len());
    }
    print_groups(cases);
}

/// The outcome, and the start of a refusal's message without the numbers that differ from kernel to kernel.
pub fn symptom(trial: &Trial) -> String {
    match trial.outcome {
        ProbeOutcome::Rejected => {
            let message = String::from_iter(trial.detail.chars().filter(|it| !it.is_ascii_digit()).take(120));
            format!("rejected: {message}")
        }
        outcome => outcome.name().to_owned(),
    }
}

fn print_counts(cases: &[Case]) {
    let (failing, working): (Vec<&Case>, Vec<&Case>) = cases.iter().partition(|it| it.fails());
    let reported = |cases: &[&Case]| cases.iter().filter(|it| !it.alarms.is_empty()).count();
    println!("{} of {} kernels fail, and `check` reports {} of those.", failing.len(), cases.len(), reported(&failing));
    println!("It also reports {} of the {} that work.\n", reported(&working), working.len());
    let mut counts = BTreeMap::<&str, [usize; 2]>::new();
    for case in cases {
        for alarm in &case.alarms {
            counts.entry(alarm).or_default()[usize::from(!case.fails())] += 1;
        }
    }
    println!("{:>7} {:>7}", "failing", "working");
    for (alarm, [failing, working]) in counts {
        println!("{failing:>7} {working:>7}  {alarm}");
    }
}

/// A kernel joins the group of a smaller one that fails alike and whose features it has too.
fn print_groups(cases: &[Case]) {
    let mut misses = Vec::from_iter(cases.iter().filter(|it| it.is_miss()));
    misses.sort_by_key(|it| (it.kernel.features().len(), &it.kernel.name));
    let mut groups: Vec<Vec<&Case>> = Vec::new();
    for miss in misses {
        let is_like = |it: &Case| {
            symptom(&it.trial) == symptom(&miss.trial) && it.kernel.features().is_subset(&miss.kernel.features())
        };
        match groups.iter_mut().find(|group| is_like(group[0])) {
            Some(group) => group.push(miss),
            None => groups.push(vec![miss]),
        }
    }
    println!("\nThe failures without a finding fall into {} groups.", groups.len());
    for group in groups {
        let names = Vec::from_iter(group.iter().map(|it| it.kernel.name.as_str()));
        println!("\n{}\n{}", names.join(" "), symptom(&group[0].trial));
        let (body, helper) = group[0].kernel.code();
        print!("{}", indented(&format!("kernel {{\n{body}\n}}")));
        if !helper.is_empty() {
            print!("{}", indented(&format!("helper {{\n{helper}\n}}")));
        }
    }
}
