//! Pages of puzzles to print, as one HTML or LaTeX file that needs nothing else.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::explain::{difficulty, rate};
use crate::model::Puzzle;
use crate::picture::{Figure, Palette, Scene, draw, draw_captioned, escape_tex, escape_xml};
use crate::solver::diagnose::diagnose;
use crate::solver::solutions;

/// The part of a page that is used, in centimetres. It fits both A4 and Letter.
const PAGE: (f32, f32) = (18.0, 24.0);

/// The width and the height that each puzzle leaves free, for a gap and its heading.
const MARGIN: (f32, f32) = (0.8, 1.8);

const ANSWERS_PER_PAGE: usize = 6;

#[derive(Clone, Copy, Debug)]
pub enum Markup {
    Html,
    Tex,
}

/// A puzzle or an answer, with the two lines above it.
struct Panel {
    title: String,
    remark: String,
    figure: Figure,
}

/// The panels of the puzzle with this `number`, and of its answer if it can be solved here.
fn panels(puzzle: &Puzzle, number: u64, budget: &mut Budget) -> Result<(Panel, Option<Panel>)> {
    let unplayed = puzzle.with_grid(puzzle.setter_grid().clone());
    let (mut remarks, mut solution) = (Vec::new(), None);
    remarks.extend(puzzle.about.author.as_ref().map(|author| format!("by {author}")));
    if let Ok(rules) = puzzle.rules() {
        let found = solutions(rules, &unplayed.grid, 2, budget)?;
        remarks.push(match found.len() {
            0 => {
                let cause = diagnose(&unplayed, budget)?.text;
                let sentence = format!("Puzzle {number} cannot be printed.  {cause}");
                return Err(Error::Impossible(sentence));
            }
            1 => difficulty(rate(rules, &unplayed.grid, true, None, budget)?, false),
            _ => "several solutions".into(),
        });
        solution = found.into_iter().next();
    }
    let title = match &puzzle.about.title {
        Some(title) => format!("{number}. {title}"),
        None => format!("Puzzle {number}"),
    };
    let answer = solution.map(|grid| Panel {
        title: title.clone(),
        remark: "answer".into(),
        figure: draw(&Scene { clues: &unplayed.grid, ..Scene::new(&grid, puzzle.known_rules()) }),
    });
    let figure = draw_captioned(&Scene::of(&unplayed));
    Ok((Panel { title, remark: remarks.join("; "), figure }, answer))
}

/// The text of the file. Progress is the number of puzzles done.
pub fn write(
    puzzles: &[Puzzle],
    format: Markup,
    per_page: usize,
    has_answers: bool,
    budget: &mut Budget,
) -> Result<String> {
    let (mut fronts, mut answers) = (Vec::new(), Vec::new());
    for (number, puzzle) in (1..).zip(puzzles) {
        let (front, answer) = panels(puzzle, number, budget)?;
        fronts.push(front);
        answers.extend(answer.filter(|_| has_answers));
        budget.report(number);
    }
    let mut text = String::from(format.pick(HTML_TOP, TEX_TOP));
    for (panels, per_page) in [(fronts, per_page), (answers, ANSWERS_PER_PAGE)] {
        let columns = if per_page > 2 { 2 } else { 1 };
        let room = (PAGE.0 / columns as f32, PAGE.1 / (per_page / columns) as f32);
        for page in panels.chunks(per_page) {
            budget.poll()?;
            let row = |row: &[Panel]| {
                row.iter().map(|panel| panel.write(format, room)).collect::<String>()
            };
            let rows = Vec::from_iter(page.chunks(columns).map(row));
            text += &match format {
                Markup::Html => format!("<section>\n{}</section>\n", rows.concat()),
                Markup::Tex => mark_letters(&rows.join("\\par\\nointerlineskip\n")) + "\\newpage\n",
            };
        }
    }
    Ok(text + format.pick("</body>\n</html>\n", "\\end{document}\n"))
}

/// `tex` with each letter beyond ASCII in `\sudokuletter`, which finds a font for it or says why not.
fn mark_letters(tex: &str) -> String {
    let mut marked = String::with_capacity(tex.len());
    for letter in tex.chars() {
        match letter.is_ascii() {
            true => marked.push(letter),
            false => marked += &format!("\\sudokuletter{{{letter}}}"),
        }
    }
    marked
}

impl Markup {
    fn pick<T>(self, html: T, tex: T) -> T {
        match self {
            Self::Html => html,
            Self::Tex => tex,
        }
    }
}

impl Panel {
    fn write(&self, format: Markup, (width, height): (f32, f32)) -> String {
        let figure = &self.figure;
        let unit = ((width - MARGIN.0) / figure.width()).min((height - MARGIN.1) / figure.height());
        // Each is cut to about one line, so that the picture below it stays on its page.
        let cut = |words: &str| {
            format.pick::<fn(&str) -> String>(escape_xml, escape_tex)(
                &words.chars().take((4.5 * width) as usize).collect::<String>(),
            )
        };
        let (title, remark) = (cut(&self.title), cut(&self.remark));
        match format {
            Markup::Html => format!(
                "<figure style=\"width:{width}cm;height:{height}cm\">\n\
                 <figcaption><b>{title}</b><br/>{remark}</figcaption>\n{}\n</figure>\n",
                figure.svg(unit * PIXELS_PER_CENTIMETRE, &Palette::paper())
            ),
            Markup::Tex => format!(
                "\\begin{{minipage}}[t][{height}cm][t]{{{width}cm}}\\centering\n\
                 \\makebox[0pt]{{\\bfseries {title}}}\\par\n\\makebox[0pt]{{\\small {remark}}}\\par\\smallskip\n\
                 {}\n\\end{{minipage}}%\n",
                figure.tikz(unit)
            ),
        }
    }
}

const PIXELS_PER_CENTIMETRE: f32 = 96.0 / 2.54;

const HTML_TOP: &str = r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<title>Sudoku</title>
<style>
@page { margin: 1.5cm 1.4cm }
body { margin: 0; font: 10pt sans-serif; color: black; background: white }
section { display: flex; flex-wrap: wrap; width: 18.1cm; margin: auto }
section + section { break-before: page }
figure { margin: 0; text-align: center }
figcaption { margin-bottom: 2mm; white-space: nowrap; overflow: hidden }
</style>
</head>
<body>
"#;

const TEX_TOP: &str = r"\documentclass{article}
\usepackage[body={18.1cm,25cm},centering]{geometry}
\usepackage{tikz}
\usepackage{iftex}
\makeatletter
\iftutex
  \usepackage{fontspec}
  % A letter that the main font lacks comes from the first of these that has it.
  \newcommand{\sudokufonts}{DejaVu Sans,Noto Sans,Noto Sans CJK SC,FandolHei-Regular.otf,%
    Arial Unicode MS,Microsoft YaHei}
  \newcommand{\sudoku@try}[1]{\IfFontExistsTF{#1}{\fontspec{#1}}{}}
  \newcommand{\sudokuletter}[1]{{%
    \@for\sudoku@font:=\sudokufonts\do{%
      \iffontchar\font`#1 \else\expandafter\sudoku@try\expandafter{\sudoku@font}\fi}%
    \iffontchar\font`#1 #1\else
      \PackageError{sudoku}{No font has the letter #1.\MessageBreak
        lualatex or xelatex prints it if you add one to \string\sudokufonts}{}\fi}}
\else
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
  \newcommand{\sudokuletter}[1]{\ifcsname u8:\detokenize{#1}\endcsname#1\else
    \PackageError{sudoku}{The letter \detokenize{#1} needs lualatex or xelatex}{}\fi}
\fi
\makeatother
\renewcommand{\familydefault}{\sfdefault}
\setlength{\parindent}{0pt}
\pagestyle{empty}
\begin{document}
";
