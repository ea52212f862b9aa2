//! What `status` and `sheet` show of loads, falls and vehicles.

use longbox_rules::{CharacterId, Sheet, Vitals};

use crate::model::Table;
use crate::model::sizes::Size;
use crate::proto::{FallBegan, Stat, Vehicle};
use crate::stats::derive::Stats;
use crate::stats::{falls, loads};
use crate::text::time;

pub fn vitals(table: &Table, who: CharacterId, vitals: &mut Vitals) {
    if let Some((object, handling)) = table.game.surroundings.handled_by(who) {
        let name = format!("{} {}", loads::doing(handling), object.name);
        vitals.condition(name, "");
    }
    if let Some(fall) = table.game.surroundings.falls.get(&who) {
        vitals.condition("falling", describe_fall(table, fall));
    }
}

pub fn sheet(owner: Stats, sheet: &mut Sheet) {
    sheet.section("Feats");
    show_handling(owner, sheet);
    // GH-ENV-08
    let vigour = owner.get(Stat::Vigour);
    let minutes = format!("{}-{}", vigour / 3, vigour / 2);
    sheet.derived("breath", "Breath (minutes)", minutes, "2-3 per 6 Vigour");
}

/// The largest Size that a character can push, lift and throw.
pub fn show_handling(owner: Stats, sheet: &mut Sheet) {
    let mut show = |key, label, strength, needs: fn(Size) -> i32| match Size::all()
        .rfind(|&size| needs(size) <= owner.get(strength))
    {
        Some(size) => sheet.derived(key, label, size.number(), size.weight()),
        None => sheet.field(key, label, "none"),
    };
    show("pushes", "Pushes Size", Stat::Hauling, Size::to_push);
    show("lifts", "Lifts Size", Stat::Strength, Size::to_lift);
    show("throws", "Throws Size", Stat::Strength, Size::to_throw);
}

/// `220 m of 400 m to go, lands in 1 Round`.
pub fn describe_fall(table: &Table, fall: &FallBegan) -> String {
    let to_come = fall.lands_at.saturating_sub(table.game.clock);
    let gone = falls::rounds(fall.metres).saturating_sub(to_come.try_into().unwrap_or(u32::MAX));
    let (left, when) = (
        fall.metres - falls::dropped(gone),
        time::describe(table, fall.lands_at),
    );
    format!("{left} m of {} m to go, lands {when}", fall.metres)
}

/// `20/160, at 40 m a Round`.
pub fn describe_vehicle(vehicle: Vehicle) -> String {
    let (acceleration, top) = (vehicle.acceleration, vehicle.top_speed);
    format!("{acceleration}/{top}, at {} m a Round", vehicle.speed)
}
