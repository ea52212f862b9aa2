//! One use of a power, with its targets and its arguments checked.

use std::collections::BTreeMap;

use longbox_rules::geometry::Point;
use longbox_rules::{CharacterId, Claims, Decided, Reason, Refusal, Viewer, names, points};

use super::measuring;
use crate::forbidden;
use crate::model::Table;
use crate::proto::{PowerChoice, PowerUsed};
use crate::rules::attack::situation::MAX_RANGE;
use crate::rules::{notice, pools};
use crate::stats::derive::Stats;
use crate::stats::hooks::uses::{Call, Param, Price};
use crate::stats::uses;

const RANGE: Param = Param::Number {
    key: "range",
    least: 0,
    most: MAX_RANGE,
    default: Some(0),
};

impl Call {
    pub fn new(
        owner: Stats,
        name: &str,
        targets: Vec<CharacterId>,
        arguments: &[PowerChoice],
    ) -> Decided<Self> {
        let known = uses::of(owner).map(|found| (found.2.name, found));
        let (power, held, usage) =
            names::choose("use", name, known).map_err(|unknown| Refusal {
                message: format!(
                    "{} has no power to use {}.",
                    owner.table.name(owner.who),
                    names::shown(name)
                ),
                ..unknown
            })?;
        let mut call = Self {
            who: owner.who,
            power,
            held: held.clone(),
            usage,
            targets,
            given: BTreeMap::new(),
        };
        call.check_targets()?;
        for argument in arguments {
            let params = (usage.params.iter().copied()).chain(usage.range.map(|_| RANGE));
            let params = params.map(|param| (param.key(), param));
            // Where the cost goes by the distance, that is called `metres`.
            let metres = params.clone().find(|&(key, _)| key == "metres");
            let params = params.chain(metres.map(|(_, param)| (RANGE.key(), param)));
            let param = names::choose("parameter", &argument.name, params)
                .map_err(|no| call.misused(no.message))?;
            let value = param
                .checked(&argument.value)
                .map_err(|no| no.rule(usage.rule))?;
            if call.given.insert(param.key(), value).is_some() {
                return Err(call.misused(format!("`{}` is given twice.", param.key())));
            }
        }
        let required = |param: &&Param| matches!(param, Param::Number { default: None, .. });
        match usage
            .params
            .iter()
            .filter(required)
            .find(|param| !call.has(param.key()))
        {
            Some(missing) => Err(call.misused(format!("`{}` is missing.", missing.key()))),
            None => Ok(call),
        }
    }

    /// The call that an event tells of, if its user could still make it.
    pub fn of(table: &Table, used: &PowerUsed) -> Option<Self> {
        let owner = Stats::of(table, CharacterId(used.character));
        let targets = used.targets.iter().map(|&id| CharacterId(id)).collect();
        Self::new(owner, &used.r#use, targets, &used.arguments).ok()
    }

    pub fn as_event(&self) -> PowerUsed {
        PowerUsed {
            character: self.who.0,
            power: self.power.key.to_owned(),
            r#use: self.usage.name.to_owned(),
            targets: self.targets.iter().map(|target| target.0).collect(),
            arguments: self.arguments(),
        }
    }

    fn check_targets(&self) -> Decided {
        let (wanted, targets) = (self.usage.targets, &self.targets);
        if !(wanted.least..=wanted.most).contains(&targets.len()) {
            return Err(self.misused(format!(
                "`{}` cannot have {}.",
                self.usage.name,
                names::counted(targets.len(), "target")
            )));
        }
        let repeated = (1..targets.len()).any(|place| targets[..place].contains(&targets[place]));
        if repeated || (wanted.hostile && targets.contains(&self.who)) {
            return Err(self.misused("Someone is named twice."));
        }
        Ok(())
    }

    fn misused(&self, message: impl Into<String>) -> Refusal {
        Refusal::new(
            Reason::BadUsage,
            message,
            format!("Type `use NAME {}`.", self.usage.usage()),
        )
    }

    /// Whether its price turns on a sheet that `asker` may not see.
    pub fn is_a_guess(&self, owner: Stats, asker: &Viewer) -> bool {
        self.usage.price_in_vain.is_some() && !owner.table.shows_sheet(asker, self.target())
    }

    /// What it takes, with every objection that `asker` may hear but those that `turn` makes.
    pub fn price(&self, owner: Stats, asker: &Viewer) -> Decided<Price> {
        let price = (self.usage.price)(owner, self).map(|price| self.completed(owner, price));
        let works = price
            .as_ref()
            .is_ok_and(|price| price.objections.is_empty());
        match self.usage.price_in_vain {
            Some(in_vain) if !works && self.is_a_guess(owner, asker) => Ok(Price {
                is_in_vain: true,
                ..self.completed(owner, in_vain(self)?)
            }),
            _ => price,
        }
    }

    /// A price, with what the power and its owner's state add to that of any use.
    fn completed(&self, owner: Stats, mut price: Price) -> Price {
        (self.power.before_own_use)(owner, self, &mut price);
        let foes = self.targets.iter().filter(|_| self.usage.targets.hostile);
        let metres = |foe| measuring::metres(owner.table, self, foe).unwrap_or(0);
        (price.objections)
            .extend(foes.filter_map(|&foe| notice::objection(owner, foe, metres(foe))));
        let unreached = |&target| measuring::objection(owner.table, self, target);
        (price.objections).extend(self.targets.iter().filter_map(unreached));
        let too_dear = price
            .cost
            .as_ref()
            .and_then(|cost| pools::objection(owner.table, self.who, cost));
        price.objections.extend(self.out_of_range());
        price.objections.extend(too_dear);
        price
    }

    fn out_of_range(&self) -> Option<Refusal> {
        let metres = self.number(RANGE.key());
        let most = self.usage.range.filter(|&most| metres > most)?;
        Some(forbidden(
            self.usage.rule,
            format!("`{}` cannot reach {metres} m.", self.usage.name),
            format!("It works within {most} m."),
        ))
    }

    /// Whether a parameter was given.
    pub fn has(&self, key: &str) -> bool {
        self.given.contains_key(key)
    }

    /// Declares those of these parameters that were given, as claims that help or do not.
    pub fn claim(&self, keys: &[&str], helps: bool, claims: &mut Claims) {
        for (key, value) in self.given.iter().filter(|(key, _)| keys.contains(key)) {
            claims.add(true, helps, format_args!("{key}={value}"));
        }
    }

    /// A [`Param::Number`].
    pub fn number(&self, key: &str) -> i32 {
        let default = self.usage.params.iter().find_map(|param| match *param {
            Param::Number {
                key: own, default, ..
            } if own == key => default,
            _ => None,
        });
        self.given
            .get(key)
            .and_then(|text| text.parse().ok())
            .or(default)
            .unwrap_or(0)
    }

    /// A [`Param::Word`] or a [`Param::Text`].
    pub fn word(&self, key: &str) -> &str {
        let default = self.usage.params.iter().find_map(|param| match *param {
            Param::Word { key: own, among } if own == key => among.first().copied(),
            _ => None,
        });
        self.given
            .get(key)
            .map(String::as_str)
            .or(default)
            .unwrap_or_default()
    }

    /// A [`Param::Point`] that is somewhere to go, with the place that the user would go from.
    pub fn trip(&self, table: &Table, key: &str) -> Decided<Option<[Point; 2]>> {
        let Some(given) = self.given.get(key) else {
            return Ok(None);
        };
        let from = table.place_of(self.who)?;
        Ok(Some([from, table.room_on_map(&points::read(given)?)?]))
    }

    /// The first target, or the user if there is none.
    pub fn target(&self) -> CharacterId {
        self.targets.first().copied().unwrap_or(self.who)
    }

    /// The user and the targets.
    pub fn parties(&self) -> Vec<CharacterId> {
        [&[self.who], self.targets.as_slice()].concat()
    }

    pub fn arguments(&self) -> Vec<PowerChoice> {
        let argument = |(key, value): (&&str, &String)| PowerChoice {
            name: (*key).to_owned(),
            value: value.clone(),
        };
        self.given.iter().map(argument).collect()
    }
}
