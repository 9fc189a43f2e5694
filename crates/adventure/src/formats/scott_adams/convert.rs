//! From a game's bytes to the text of a world.

use crate::formats::scott_adams::error::{Cause, ImportError};
use crate::formats::scott_adams::{read, rules, write};
use crate::model::world::World;
use search_support::Location;
use search_support::text::{self, TextError};

/// The largest file that [`import`] accepts: 1 MiB.
pub const MAX_FILE_BYTES: usize = 1 << 20;

/// Gives the text of a world file that plays as a game in the Scott Adams format does.
///
/// Save the text, or parse it as a [`World`]. The [guide](crate::guide::scott_adams) says how play differs from that of
/// an interpreter.
///
/// ```
/// use adventure::{Game, World, scott_adams};
///
/// let dat = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pearl.dat"));
/// let world: World = scott_adams::import(dat)?.parse()?;
/// let mut game = Game::new(&world);
/// for line in ["d", "open oyster", "get pearl", "u", "drop pearl", "score"] {
///     game.command(line);
/// }
/// assert!(game.state().is_won());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With the line and the cause, if the bytes are not such a game, or pass a [limit](crate::guide::scott_adams#limits).
pub fn import(bytes: &[u8]) -> Result<String, ImportError> {
    let start = Location { line: 1, column: 1 };
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Cause::TooLarge.at(start));
    }
    let source = text::decode(bytes).map_err(|error| match error {
        TextError::Encoding(location) => Cause::Encoding.at(location),
        _ => Cause::Encoding.at(start),
    })?;
    let game = read::database(&source)?;
    let file = write::world_file(&game, &rules::of(&game)?);
    // A game within the limits of its own format may still pass those of a world.
    match file.parse::<World>() {
        Ok(_) => Ok(file),
        Err(error) => Err(Cause::Unfit(error.mistakes()[0].kind().to_string()).at(start)),
    }
}
