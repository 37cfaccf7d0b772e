//! The primitives behind the board. A GAME is the module's own object, which Lisp only keeps.

use emacs::{Result, Value, defun};

use super::arguments::{self, kept, text};
use super::call::guarded;
use super::editing::with_host;
use super::lisp::{Lisp, NIL, plist};
use super::passage::on_text;
use super::screen::Screen;
use crate::error::Error;
use crate::formats::read_one;
use crate::model::Grid;
use crate::play::{self, Game, Position};

/// Return a game of the standard PUZZLE, or if that is nil of an empty board with this SIDE.
#[defun(name = "-new-game")]
fn new_game<'e>(puzzle: Option<String>, side: Value<'e>) -> Result<Value<'e>> {
    guarded(side.env, |budget| {
        let grid = match puzzle {
            Some(line) => read_one(&line, budget)?.grid,
            None => Grid::empty(arguments::side(side)?),
        };
        Ok(Lisp::Kept(Box::new(Game::new(Position::new(grid, Vec::new()), None)?)))
    })
}

/// Read the game at AT in TEXT, and return its :lines and whether it stands :alone, or nil. If GAME
/// is nil, also return a new :game. Otherwise load the position into GAME, and return :stale if the
/// digit at the cursor has changed.
#[defun(name = "-open-game")]
fn open_game<'e>(
    text: Value<'e>,
    at: usize,
    host: Value<'e>,
    game: Value<'e>,
) -> Result<Value<'e>> {
    on_text(text, at, |text, at, positions, budget| {
        let saved = match with_host(host, text, |host| play::open(text, at, host, budget)) {
            Err(error) if error.downcast_ref() == Some(&Error::NoGridAtPoint) => {
                return Ok(NIL);
            }
            saved => saved?,
        };
        let place =
            plist![":lines" => positions.span(&saved.lines), ":alone" => saved.stands_alone];
        if !game.is_not_nil() {
            let game = Game::new(saved.position, saved.title)?;
            return Ok(place.and(plist![":game" => Lisp::Kept(Box::new(game))]));
        }
        let mut game = kept::<Game>(game)?;
        let digit = |game: &Game| game.position().grid.given(game.cursor());
        let seen = digit(&game);
        let is_adopted = game.adopt(saved.position)?;
        Ok(if is_adopted { place.and(plist![":stale" => digit(&game) != seen]) } else { NIL })
    })
}

/// Return the :edits that write GAME into the grid at AT in TEXT, or nil if that has no room.
#[defun(name = "-save-game")]
fn save_game<'e>(text: Value<'e>, at: usize, game: Value<'e>) -> Result<Value<'e>> {
    on_text(text, at, |text, at, positions, budget| {
        let edits = play::save(text, at, kept::<Game>(game)?.position(), budget)?;
        Ok(edits.map_or(NIL, |edits| plist![":edits" => positions.edits(edits)]))
    })
}

/// Return the :edits that give GAME a table below the grid at AT in TEXT, or in an empty TEXT.
#[defun(name = "-game-table")]
fn game_table<'e>(
    text: Value<'e>,
    at: usize,
    host: Value<'e>,
    game: Value<'e>,
) -> Result<Value<'e>> {
    on_text(text, at, |text, at, positions, budget| {
        let position = kept::<Game>(game)?.position().clone();
        let edits = with_host(host, text, |host| play::table(text, at, &position, host, budget))?;
        Ok(plist![":edits" => positions.edits(edits)])
    })
}

/// Make the MOVE, a symbol, with its list of ARGUMENTS in GAME. Return what there is to say as
/// :text, and whether the position has :changed.
#[defun(name = "-play")]
fn play<'e>(game: Value<'e>, r#move: Value<'e>, arguments: Value<'e>) -> Result<Value<'e>> {
    let env = game.env;
    guarded(env, |budget| {
        let mut game = kept::<Game>(game)?;
        let argument = |index: usize| env.call("nth", (index, arguments));
        let number = |index| argument(index)?.into_rust::<i64>();
        let (before, mut said) = (game.position().clone(), None);
        match text(env.call("symbol-name", [r#move])?)?.as_str() {
            "move" => game.move_by(number(0)?, number(1)?),
            "click" => game.move_near(number(0)? as f32, number(1)? as f32),
            "type" => game.type_key(char::from_u32(number(0)? as u32).unwrap_or_default())?,
            "clear" => game.clear()?,
            "switch-notes" => game.switch_notes(),
            "fill-notes" => game.fill_notes(budget)?,
            "switch-setting" => game.switch_setting(),
            "select" => game.select(),
            "dismiss" => game.dismiss(),
            "undo" => game.undo()?,
            "check" => said = Some(game.check(budget)?),
            "hint" => said = Some(game.hint(argument(0)?.is_not_nil(), budget)?),
            "rule" => {
                let words = env.call("vconcat", [arguments])?.into_rust::<emacs::Vector>()?;
                let words = words.into_iter().map(text).collect::<Result<Vec<_>>>()?;
                said = Some(game.take_offer(&words[0], &words[1..])?);
            }
            other => return Err(Error::Impossible(format!("There is no move {other}")).into()),
        }
        if game.position().grid != before.grid && game.is_solved() {
            said = Some(game.congratulation());
        }
        Ok(plist![
            ":text" => said.unwrap_or_else(|| game.glance()),
            ":changed" => *game.position() != before,
        ])
    })
}

/// Continue the analysis of GAME that a setter is shown. Return nil if it was already complete.
#[defun(name = "-analyse")]
fn analyse(game: Value<'_>) -> Result<Value<'_>> {
    guarded(game.env, |budget| Ok(kept::<Game>(game)?.analyse(budget)?.into()))
}

/// Return (NAME MEANING QUESTION...) for each rule that can be added to GAME or removed.
#[defun(name = "-offers")]
fn offers(game: Value<'_>) -> Result<Value<'_>> {
    guarded(game.env, |_| {
        let offers = kept::<Game>(game)?.offers().into_iter();
        Ok(Lisp::list(
            offers.map(|it| Lisp::list([it.name, it.meaning].into_iter().chain(it.questions))),
        ))
    })
}

/// Return the picture of GAME for SCREEN, with a :heading, any :help, and whether it is :setting.
#[defun(name = "-board")]
fn board<'e>(screen: Value<'e>, game: Value<'e>) -> Result<Value<'e>> {
    guarded(game.env, |_| {
        let (screen, mut game) = (Screen::new(screen)?, kept::<Game>(game)?);
        let view;
        (view, game.centres) = screen.show(&game.scene(), game.lines());
        Ok(view.and(plist![":heading" => game.heading(), ":help" => game.help(), ":setting" => game.is_setting()]))
    })
}
