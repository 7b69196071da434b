//! A fault is a kind of thing that can be wrong with a card and has no single fix.

use serde::{Deserialize, Serialize};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    NoSize,
    NoLoyalty,
    NoDefense,
    StraySize,
    Unbalanced,
    UndefinedX,
    ChapterGap,
    UnreachableBack,
    NoEnchant,
    NoEquip,
    NoCrew,
    WrongType,
    NotLegendary,
    NoShuffle,
    NoReveal,
    IdleAbility,
    NoTrigger,
    VagueToken,
    RepeatedName,
    RepeatedNumber,
    MissingToken,
    UnusedKeyword,
    Illegible,
    RealName,
    RealCard,
}
