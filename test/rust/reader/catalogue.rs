//! Ways in which people write a 9x9 puzzle.

use sudoku_core::model::{BLANK, Grid};

/// A way to write a 9x9 puzzle. In `row`, `N` is the row's number, `L` its letter and each `#` a
/// cell. `rule` stands between the bands.
pub struct Form {
    above: &'static str,
    row: &'static str,
    pub blank: &'static str,
    rule: &'static str,
    below: &'static str,
}

pub const fn rows(row: &'static str, blank: &'static str) -> Form {
    Form { above: "", row, blank, rule: "", below: "" }
}

const fn framed(
    above: &'static str,
    row: &'static str,
    blank: &'static str,
    below: &'static str,
) -> Form {
    Form { above, row, blank, rule: "", below }
}

const fn ruled(
    frame: &'static str,
    row: &'static str,
    blank: &'static str,
    rule: &'static str,
) -> Form {
    Form { above: frame, row, blank, rule, below: frame }
}

pub const FORMS: &[Form] = &[
    rows("#########\n", "."),
    rows("#########\n", "0"),
    rows("#########\n", "-"),
    rows("#########\n", "_"),
    rows("#########\n", "*"),
    rows("#########\n", "x"),
    rows("#########\n", "□"),
    rows("# # # # # # # # #\n", "X"),
    rows("# # # # # # # # #\n\n", "."),
    rows("# # # # # # # # #\n", "-1"),
    rows("#\u{a0}#\u{a0}#\u{a0}#\u{a0}#\u{a0}#\u{a0}#\u{a0}#\u{a0}#\n", "·"),
    rows("###!###!###\n", "."),
    rows("#,#,#,#,#,#,#,#,#\n", ""),
    rows("#, #, #, #, #, #, #, #, #,\n", "0"),
    rows("#;#;#;#;#;#;#;#;#\n", ""),
    rows("#\t#\t#\t#\t#\t#\t#\t#\t#\n", ""),
    rows("\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\"\n", ""),
    rows("|#|#|#|#|#|#|#|#|#|\n", ""),
    rows("|###|###|###|\n", "-"),
    rows("[#][#][#] [#][#][#] [#][#][#]\n", " "),
    rows("> > # # # # # # # # #\n", "."),
    rows("// # # # | # # # | # # #\n", "_"),
    rows(" * # # # # # # # # #\n", "."),
    rows("-- #########\n", "."),
    rows("% #,#,#,#,#,#,#,#,#\n", ""),
    rows("Row N: # # # # # # # # #\n", "0"),
    rows("N. ### ### ###\n", "."),
    rows("rN  # # #  # # #  # # #\n", "."),
    rows("# # # | # # # | # # #   N\n", "."),
    rows("rowN = \"#########\"\n", "."),
    framed("", "#########/", ".", "\n"),
    framed("", "######### ", "0", "\n"),
    framed("", "#,#,#,#,#,#,#,#,#,", "0", "\n"),
    framed("s = \"", "#########\\n", ".", "\"\n"),
    framed("2026-02-04\n", "#########\n", "0", "12:30\n"),
    framed("Puzzle 202602041\n", "#########\n", "0", ""),
    framed("SUDOKU 123\n", "#########\n", ".", "ED=1.2\n"),
    framed("Hard\n---------\n", "#########\n", ".", ""),
    framed("1 2 3 4 5 6 7 8 9\n", "# # # # # # # # #\n", ".", ""),
    framed("  1 2 3 4 5 6 7 8 9\n", "L # # # # # # # # #\n", ".", ""),
    framed(",A,B,C,D,E,F,G,H,I\n", "N,#,#,#,#,#,#,#,#,#\n", "", ""),
    framed("c1,c2,c3,c4,c5,c6,c7,c8,c9\n", "#,#,#,#,#,#,#,#,#\n", "", ""),
    framed(
        "| A | B | C | D | E | F | G | H | I |\n|---|---|---|---|---|---|---|---|---|\n",
        "| # | # | # | # | # | # | # | # | # |\n",
        " ",
        "",
    ),
    framed(
        "| | | | | | | | | |\n|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|:-:|\n",
        "|#|#|#|#|#|#|#|#|#|\n",
        " ",
        "",
    ),
    framed("int g[9][9] = {\n", "  {#, #, #, #, #, #, #, #, #}, // row N\n", "0", "};\n"),
    framed("let g = vec![", "vec![#, #, #, #, #, #, #, #, #], ", "0", "];\n"),
    framed("g = [", "[#, #, #, #, #, #, #, #, #],\n     ", "None", "]\n"),
    framed("[", "[\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\",\"#\"],", ".", "]\n"),
    framed("[", "['#','#','#','#','#','#','#','#','#'],\n", "", "]\n"),
    framed("[\n", "  [\n#,\n#,\n#,\n#,\n#,\n#,\n#,\n#,\n#\n  ],\n", "null", "]\n"),
    framed("(setq g '(", "(# # # # # # # # #)\n", "nil", "))\n"),
    framed("A = [", "# # # # # # # # #; ", "0", "];\n"),
    framed("rows = [", "\"#########\", ", ".", "]\n"),
    framed(
        "\\begin{tabular}{|c|c|c|}\n\\hline\n",
        "# & # & # & # & # & # & # & # & # \\\\ \\hline\n",
        "",
        "\\end{tabular}\n",
    ),
    rows("- [#, #, #, #, #, #, #, #, #]\n", "0"),
    rows("- #########\n", "."),
    rows(": # # # # # # # # #\n", "."),
    rows("[N,]  #  #  #  #  #  #  #  #  #\n", "0"),
    rows("N) # # # # # # # # #\n", "_"),
    rows("L | # # # | # # # | # # # | L\n", "."),
    rows("`### ### ###`  \n", "."),
    rows("###/###/###\n", "0"),
    rows("#|#|#|#|#|#|#|#|#\n", "."),
    rows("#.0,#.0,#.0,#.0,#.0,#.0,#.0,#.0,#.0\n", "0"),
    rows("###-###-###\n", "0"),
    rows("# # # # # # # # #\n", "*"),
    rows("-- N | # # # | # # # | # # #\n", "."),
    framed("", "#########-", "0", "\n"),
    framed(
        "A | B | C | D | E | F | G | H | I\n--|---|---|---|---|---|---|---|--\n",
        "# | # | # | # | # | # | # | # | #\n",
        " ",
        "",
    ),
    framed(
        "<TABLE border=1>\n",
        "<tr>\n <td class=a>#<td>#<td>#<td>#<td><b>#</b><td>#<td>#<td>#<td>#\n",
        "&nbsp;",
        "</TABLE>\n",
    ),
    framed(
        "<div><table><tbody>",
        "<tr><td>#</td><td>#</td><td>#</td><td>#</td><td>#</td><td>#</td><td>#</td><td>#</td><td><input value=\"#\"></td></tr>",
        "",
        "</tbody></table></div>\n",
    ),
    framed(
        "{| class=\"wikitable\"\n|+ Monday\n",
        "|-\n| # || # || align=left | # || # || # || # || # || # || #\n",
        " ",
        "|}\n",
    ),
    rows("<tr><td>#########</td></tr>\n", "."),
    framed("array([", "[#., #., #., #., #., #., #., #., #.],\n       ", "0", "])\n"),
    framed("[", "[# # # # # # # # #]\n ", "0", "]\n"),
    framed("problem(1, [", "[#,#,#, #,#,#, #,#,#],\n", "_", "]).\n"),
    framed(
        "g = [",
        "[Just #, Just #, Just #, Just #, Just #, Just #, Just #, Just #, Just #],\n",
        "0",
        "]\n",
    ),
    framed(
        "g = [",
        "[Some(#), Some(#), Some(#), Some(#), Some(#), Some(#), Some(#), Some(#), Some(#)],\n",
        "0",
        "]\n",
    ),
    framed("puzzle = [|\n", "#, #, #, #, #, #, #, #, # |\n", "_", "];\n"),
    framed("g = (\n", "    '#########'\n", "0", ")\n"),
    framed("g := \"\" +\n", "    \"#########\" +\n", ".", ""),
    framed("https://example.org/play?bd=", "#########", "0", "&level=2\n"),
    framed("+-+-+-+-+-+-+-+-+-+\n", "|#|#|#|#|#|#|#|#|#|\n+-+-+-+-+-+-+-+-+-+\n", " ", ""),
    framed("**", "#########", ".", "**\n"),
    framed("No. 123456789\n", "- #########\n", ".", ""),
    ruled("", "### ### ###\n", ".", "\n"),
    ruled("-----------\n", "### ### ###\n", "0", "-----------\n"),
    ruled("", "#,#,#,,#,#,#,,#,#,#\n", "", ",,,,,,,,,,\n"),
    ruled("", "|###|###|###|\n", "-", "|---+---+---|\n"),
    ruled("", "# # # : # # # : # # #\n", ".", "- - - + - - - + - - -\n"),
    ruled("+---+---+---+\n", "|###|###|###|\n", " ", "+---+---+---+\n"),
    ruled(
        "+-------+-------+-------+\n",
        "| # # # | # # # | # # # |\n",
        " ",
        "+-------+-------+-------+\n",
    ),
    ruled("╔═══╤═══╗\n", "║ # │ # │ # ║ # │ # │ # ║ # │ # │ # ║\n", " ", "╠═══╪═══╣\n"),
    ruled(
        "=====================\n",
        "|| # | # | # || # | # | # || # | # | # ||\n",
        " ",
        "=====================\n",
    ),
];

impl Form {
    pub fn rows(&self, puzzle: &Grid) -> Vec<String> {
        let row = |(index, digits): (usize, &[u8])| {
            let mut digits = digits.iter();
            let piece = |c| match c {
                '#' => {
                    digits.next().filter(|&&d| d != BLANK).map_or(self.blank.into(), u8::to_string)
                }
                'N' => (index + 1).to_string(),
                'L' => "ABCDEFGHJ"[index..=index].into(),
                _ => String::from(c),
            };
            self.row.chars().map(piece).collect()
        };
        puzzle.digits().chunks(9).enumerate().map(row).collect()
    }

    pub fn join(&self, rows: &[String]) -> String {
        let bands: Vec<_> = rows.chunks(3).map(<[_]>::concat).collect();
        [self.above, &bands.join(self.rule), self.below].concat()
    }
}
