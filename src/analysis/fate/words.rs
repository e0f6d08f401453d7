//! An analysis in words: as one sentence, and as a table of facts.

use std::fmt;

use super::{Analysis, Fate, UnknownReason};
use crate::analysis::objects::census::CensusEntry;
use crate::analysis::objects::repeat::Repeat;
use crate::life::count::{counted, grouped};
use crate::life::{Pattern, Point};

impl Analysis {
    /// Returns the speed of a spaceship or a puffer, as Life users write it.
    pub fn speed(&self) -> Option<String> {
        self.motion().map(Repeat::speed)
    }

    /// Returns the period and the displacement, or `None` if the pattern does not move.
    fn motion(&self) -> Option<Repeat> {
        let displacement = self.displacement.filter(|&by| by != Point::ORIGIN)?;
        Some(Repeat { period: self.period?, displacement })
    }

    /// Returns the fate as a noun, such as `Still life` or `Rake`.
    pub fn kind(&self) -> &'static str {
        match self.fate {
            Fate::Extinct => "Empty",
            Fate::Still => "Still life",
            Fate::Oscillator => "Oscillator",
            Fate::Spaceship => "Spaceship",
            Fate::Ash => "Ash",
            Fate::Gun => "Gun",
            Fate::Puffer if self.census.iter().all(CensusEntry::moves) => "Rake",
            Fate::Puffer => "Puffer",
            Fate::Unknown => "Unknown",
        }
    }

    /// Returns what was seen of a pattern whose fate is unknown, as a sentence with no full stop.
    pub fn observation(&self) -> Option<String> {
        self.growth.map(|growth| format!("Seen, but not proved: it grows {growth}"))
    }

    /// Returns the facts that are known, each with its label. The apgcode comes last, as it may be
    /// long.
    pub fn fact_list(&self) -> Vec<(&'static str, String)> {
        let Some(facts) = self.facts() else { return Vec::new() };
        let changes = self.fate != Fate::Still;
        let bounds = facts.bounds();
        let least = facts.min_population();
        let most = facts.max_population();
        let range = if least == most { String::new() } else { format!(" to {}", grouped(most)) };
        let share = |share: Option<f64>| share.filter(|_| changes).map(|it| format!("{it:.2}"));
        let heat = format!("{:.1}", facts.heat());
        let size = |cells: Option<&Pattern>| {
            cells.filter(|_| changes).map(|it| counted(it.population(), "cell"))
        };
        let rows = [
            ("Name", facts.name().map(str::to_owned)),
            ("Period", self.period.filter(|_| changes).map(grouped)),
            ("Mod", facts.mod_period().filter(|_| changes).map(grouped)),
            ("Speed", self.motion().map(Repeat::speed_both_ways)),
            ("Bounding box", Some(format!("{}x{}", bounds.width, bounds.height))),
            ("Cells", Some(grouped(least) + &range)),
            ("Heat", changes.then(|| heat.trim_end_matches(".0").to_owned())),
            ("Volatility", share(facts.volatility())),
            ("Strict volatility", share(facts.strict_volatility())),
            ("Symmetry", facts.symmetry().map(str::to_owned)),
            ("Rotor", size(facts.rotor())),
            ("Stator", size(facts.stator())),
            ("Minimum rule", facts.rule_range().map(|range| range.min.to_string())),
            ("Maximum rule", facts.rule_range().map(|range| range.max.to_string())),
            ("Isotropic minimum", facts.isotropic_rule_range().map(|range| range.min.to_string())),
            ("Isotropic maximum", facts.isotropic_rule_range().map(|range| range.max.to_string())),
            ("apgcode", facts.apgcode().map(str::to_owned)),
        ];
        rows.into_iter().filter_map(|(label, value)| Some((label, value?))).collect()
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let at = self.settled_at().unwrap_or(0);
        let period = grouped(self.period.unwrap_or(1));
        let since =
            if at > 0 { format!(", from generation {}", grouped(at)) } else { String::new() };
        let kind = self.kind();
        let speed = self.speed().unwrap_or_default();
        match self.fate {
            Fate::Extinct => write!(f, "Died out at {}", grouped(at)),
            Fate::Still => write!(f, "{kind}{since}"),
            Fate::Oscillator | Fate::Gun => write!(f, "{kind}, period {period}{since}"),
            Fate::Spaceship => write!(f, "{kind}, {speed}{since}"),
            Fate::Puffer => write!(f, "{kind}, period {period}, {speed}{since}"),
            Fate::Ash => {
                let ships = self.census.iter().filter(|entry| entry.moves());
                let ships = counted(ships.map(CensusEntry::count).sum::<u64>(), "spaceship");
                write!(f, "Settled at {}, {ships} escaping", grouped(at))
            }
            Fate::Unknown => {
                match &self.reason {
                    None | Some(UnknownReason::NoneWithin(_)) => {
                        f.write_str("Fate unknown, within the limit")?
                    }
                    Some(reason) => write!(f, "Fate unknown, {reason}")?,
                }
                self.observation().map_or(Ok(()), |observation| write!(f, ". {observation}"))
            }
        }
    }
}
