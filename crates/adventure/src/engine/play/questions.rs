//! Takes a command as the answer to what the game last asked, or as `oops` and a correction.

use crate::engine::play::game::Game;
use crate::model::dialogue::{Choice, Command, Gap, Question};
use crate::model::words::{self, Word};

impl Game {
    /// The earlier command made whole, if the words fill its gap, and otherwise a new command.
    pub(super) fn mend_or_begin(&mut self, words: Vec<Word>) -> Command {
        let mended = self.question.take().and_then(|question| self.mend(question, &words));
        mended.unwrap_or_else(|| words.into())
    }

    fn mend(&self, Question { mut command, gap }: Question, words: &[Word]) -> Option<Command> {
        let (parser, bare) = (self.parser(&[]), words::without_articles(words.to_vec()));
        match gap {
            Gap::Which { noun, objects } => {
                let chosen = parser.choose(&bare, &objects)?;
                if parser.is_verb(&bare[0]) && parser.parse(words).is_ok() {
                    return None;
                }
                // An answer that still fits several leaves the command as it was, so the question is asked again.
                if let [object] = chosen[..] {
                    command.choices.push(Choice { words: words::split(&noun), object });
                }
            }
            Gap::Rest(_) if parser.is_verb(&bare[0]) => return None,
            Gap::Rest(start) => command.words = [words::split(&start), words.to_vec()].concat(),
            Gap::Correction(unknown) => {
                let (verb, correction) = words.split_first()?;
                if verb != "oops" || correction.is_empty() || parser.parse(words).is_ok() {
                    return None;
                }
                let at = command.words.iter().position(|word| *word == unknown)?;
                command.words = [&command.words[..at], correction, &command.words[at + 1..]].concat();
            }
        }
        Some(command)
    }
}
