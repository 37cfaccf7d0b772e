//! Pages of puzzles to print, as one HTML or LaTeX file that needs nothing else.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::explain::difficulty;
use crate::explain::rate;
use crate::model::Puzzle;
use crate::picture::{Figure, Palette, Scene, captioned, draw, escape_tex, escape_xml};
use crate::solver::diagnose::diagnose;
use crate::solver::solutions;

/// The part of a page that is used, in centimetres. It fits both A4 and Letter.
const PAGE: (f32, f32) = (18.0, 24.0);

/// The width and the height that each puzzle leaves free, for a gap and its heading.
const SPARE: (f32, f32) = (0.8, 1.8);

const ANSWERS_PER_PAGE: usize = 6;

#[derive(Clone, Copy, Debug)]
pub enum Markup {
    Html,
    Tex,
}

#[derive(Clone)]
pub struct Entry {
    pub puzzle: Puzzle,
    pub title: Option<String>,
    pub author: Option<String>,
}

struct Panel {
    title: String,
    remark: String,
    figure: Figure,
}

/// The text of the file. Progress is the number of puzzles done.
pub fn sheet(
    entries: &[Entry],
    format: Markup,
    per_page: usize,
    has_answers: bool,
    budget: &mut Budget,
) -> Result<String> {
    let (mut puzzles, mut answers) = (Vec::new(), Vec::new());
    for (number, Entry { puzzle, title, author }) in (1..).zip(entries) {
        let (grid, rules) = (puzzle.clues.as_ref().unwrap_or(&puzzle.grid), puzzle.rules()?);
        let found = solutions(rules, grid, 2, budget)?;
        let rating = match found.len() {
            0 => {
                let cause = diagnose(puzzle, budget)?.text;
                return Err(Error::Impossible(format!(
                    "Puzzle {number} cannot be printed.  {cause}"
                )));
            }
            1 => difficulty(rate(rules, grid, true, None, budget)?, false),
            _ => "several solutions".into(),
        };
        let title =
            title.as_ref().map_or(format!("Puzzle {number}"), |it| format!("{number}. {it}"));
        let remark = author.as_ref().map_or(rating.clone(), |it| format!("by {it}; {rating}"));
        if has_answers {
            let figure = draw(&Scene { clues: grid, ..Scene::new(&found[0], rules) });
            answers.push(Panel { title: title.clone(), remark: "answer".into(), figure });
        }
        puzzles.push(Panel {
            title,
            remark,
            figure: captioned(draw(&Scene::new(grid, rules)), rules),
        });
        budget.report(number);
    }
    let mut text = String::from(format.pick(HTML_TOP, TEX_TOP));
    for (panels, per_page) in [(puzzles, per_page), (answers, ANSWERS_PER_PAGE)] {
        let columns = if per_page > 2 { 2 } else { 1 };
        let room = (PAGE.0 / columns as f32, PAGE.1 / (per_page / columns) as f32);
        for page in panels.chunks(per_page) {
            budget.poll()?;
            let row =
                |row: &[Panel]| row.iter().map(|it| it.write(format, room)).collect::<String>();
            let rows = Vec::from_iter(page.chunks(columns).map(row));
            text += &match format {
                Markup::Html => format!("<section>\n{}</section>\n", rows.concat()),
                Markup::Tex => format!("{}\\newpage\n", rows.join("\\par\\nointerlineskip\n")),
            };
        }
    }
    Ok(text + format.pick("</body>\n</html>\n", "\\end{document}\n"))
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
        let unit = ((width - SPARE.0) / figure.width()).min((height - SPARE.1) / figure.height());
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
% A letter that pdflatex has no font for prints as a question mark.
\makeatletter\def\UTFviii@undefined@err#1{?}\makeatother
\renewcommand{\familydefault}{\sfdefault}
\setlength{\parindent}{0pt}
\pagestyle{empty}
\begin{document}
";
