//! Serialises rules as `[width, height, connect]`, a board as its rules and letters, and a game as its rules, first
//! player and word. Reading validates.

use crate::model::board::{Board, Colour};
use crate::model::game::Game;
use crate::model::rules::Rules;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.width(), self.height(), self.connect()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, height, connect) = Deserialize::deserialize(deserializer)?;
        Self::new(width, height, connect).map_err(D::Error::custom)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.rules(), self.to_letters()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (rules, letters): (Rules, String) = Deserialize::deserialize(deserializer)?;
        Self::from_letters(rules, &letters).map_err(D::Error::custom)
    }
}

impl Serialize for Game {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.rules(), self.first().letter(), self.to_word()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Game {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (rules, first, word): (Rules, char, String) = Deserialize::deserialize(deserializer)?;
        let game = Self::from_word(rules, &word).map_err(D::Error::custom)?;
        match Colour::from_letter(first) {
            Some(first) if game.ply() == 0 => Ok(Self::starting_with(rules, first)),
            Some(first) if first == game.first() => Ok(game),
            _ => Err(D::Error::custom("the first player must be W or B, and make the first move")),
        }
    }
}
