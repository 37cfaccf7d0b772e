;;; sudoku-solve-play.el --- A board to play on  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The game lives in the module.  This file binds its keys, and keeps it in step
;; with its table: before each move the board takes over any edit of the table,
;; and afterwards it writes the move there.  A game whose table is gone gets a
;; new one in a buffer of its own.

;;; Code:

(require 'easymenu)
(require 'sudoku-solve-new)
(require 'sudoku-solve-picture)

;;;; The table

(cl-defstruct (sudoku-solve--table
               (:constructor sudoku-solve--make-table) (:copier nil))
  "A game's table, with its attribute lines, from the marker BEG to END.
TICK is its buffer's when it was last read or written.  ALONE means
that moves can be written into it."
  beg end tick alone)

(defvar-local sudoku-solve--game nil "The module's game on this board.")
(defvar-local sudoku-solve--table nil "The table of the game on this board.")

(defun sudoku-solve--read-table (position game)
  "Have GAME read the grid at POSITION.  Return (TABLE . ANSWER), or nil."
  (when-let* ((passage (sudoku-solve--passage position))
              (answer (sudoku-solve--call-on
                       "Reading..." 'sudoku-core--open-game passage
                       (sudoku-solve--host passage) game)))
    (cons (when-let* ((lines (plist-get answer :lines)))
            (sudoku-solve--make-table
             :beg (copy-marker (1+ (car lines)))
             :end (copy-marker (1+ (cdr lines)))
             :tick (buffer-chars-modified-tick)
             :alone (plist-get answer :alone)))
          answer)))

(defun sudoku-solve--add-table (position game)
  "Give GAME a table below the grid at POSITION, and return it or nil."
  (when-let* ((passage (sudoku-solve--passage position))
              (answer (sudoku-solve--perform
                       nil 'sudoku-core--game-table passage
                       (sudoku-solve--host passage) game))
              (cell (caar (plist-get answer :tracked))))
    (car (sudoku-solve--read-table cell game))))

(defun sudoku-solve--follow-table ()
  "Take over any edit of this board's table.  Return a sentence if it is gone."
  (pcase-let* ((game sudoku-solve--game)
               ((cl-struct sudoku-solve--table beg end tick)
                sudoku-solve--table)
               (buffer (marker-buffer beg)))
    (unless (and buffer (= tick (buffer-chars-modified-tick buffer)))
      (pcase-let ((`(,table . ,answer)
                   (and buffer (< beg end)
                        (with-current-buffer buffer
                          (ignore-error sudoku-solve-unreadable
                            (sudoku-solve--read-table (1- end) game))))))
        (sudoku-solve--keep-table table)
        (when (plist-get answer :stale)
          (sudoku-solve--redraw)
          (user-error "This cell has been changed in the table"))
        (unless table "The table has changed or gone")))))

(defun sudoku-solve--keep-table (table)
  "Make TABLE this board's, or if it is nil a table in a new buffer."
  (let ((game sudoku-solve--game))
    (setq sudoku-solve--table
          (or table (with-current-buffer (generate-new-buffer "*Sudoku game*")
                      (setq buffer-offer-save t)
                      (sudoku-solve--add-table 1 game))))))

(defun sudoku-solve--save-move ()
  "Write this board's game into its table.  Return a sentence if it cannot."
  (pcase-let* ((game sudoku-solve--game)
               (table sudoku-solve--table)
               ((cl-struct sudoku-solve--table beg end alone) table))
    (with-current-buffer (marker-buffer beg)
      (let* ((passage (sudoku-solve--passage (1- end) (+ beg 0) end))
             (answer (and alone (sudoku-solve--call-on
                                 nil 'sudoku-core--save-game passage game))))
        (undo-boundary)
        (cond (buffer-read-only (setq table nil))
              ((not answer)
               (setq table (ignore-error user-error
                             (sudoku-solve--add-table (1- end) game))))
              (t (sudoku-solve--edit passage (plist-get answer :edits))
                 (setf (sudoku-solve--table-tick table)
                       (buffer-chars-modified-tick))))))
    (sudoku-solve--keep-table table)
    (unless table "The table cannot be written")))

;;;; Moves

(defun sudoku-solve--play (move &rest arguments)
  "Make MOVE with ARGUMENTS on this board, save it, and show the result."
  (unless sudoku-solve--game (user-error "This buffer is no board"))
  (sudoku-solve--command
    (let* ((loss (sudoku-solve--follow-table))
           (answer (sudoku-solve--call "Thinking..." 'sudoku-core--play
                                       sudoku-solve--game move arguments))
           (message-log-max nil))
      (unwind-protect
          (when (plist-get answer :changed)
            (setq loss (or (sudoku-solve--save-move) loss)))
        (sudoku-solve--redraw))
      (if loss
          (message "%s, so the game goes on in %s" loss
                   (marker-buffer
                    (sudoku-solve--table-beg sudoku-solve--table)))
        (message "%s" (plist-get answer :text)))
      (sudoku-solve--analyse))))

(defun sudoku-solve--analyse ()
  "Work out what a setter is shown, until a key is typed."
  (while (eq 'more (while-no-input
                     (when (plist-get sudoku-solve--picture :setting)
                       (redisplay)
                       (and (sudoku-solve--call nil 'sudoku-core--analyse
                                                sudoku-solve--game)
                            'more))))
    (sudoku-solve--redraw)))

(defmacro sudoku-solve--define-move (name docstring &rest move)
  "Define the command NAME with DOCSTRING, which plays MOVE.
MOVE can use `prefix', the raw prefix argument, and its number `count'."
  (declare (indent 1) (doc-string 2))
  `(defun ,name (&optional prefix)
     ,docstring
     (interactive "P" sudoku-solve-board-mode)
     (let ((count (prefix-numeric-value prefix)))
       (ignore count)
       (sudoku-solve--play ,@move))))

(sudoku-solve--define-move sudoku-solve-board-right
  "Move one cell to the right, or PREFIX cells." 'move 0 count)
(sudoku-solve--define-move sudoku-solve-board-left
  "Move one cell to the left, or PREFIX cells." 'move 0 (- count))
(sudoku-solve--define-move sudoku-solve-board-down
  "Move one cell down, or PREFIX cells." 'move count 0)
(sudoku-solve--define-move sudoku-solve-board-up
  "Move one cell up, or PREFIX cells." 'move (- count) 0)
(sudoku-solve--define-move sudoku-solve-board-digit
  "Write the digit of the key, or with notes on add or remove its note."
  'type last-command-event)
(sudoku-solve--define-move sudoku-solve-board-clear
  "Clear the cell." 'clear)
(sudoku-solve--define-move sudoku-solve-board-notes
  "Switch between digits and notes." 'switch-notes)
(sudoku-solve--define-move sudoku-solve-board-fill-notes
  "Note all the candidates of every blank." 'fill-notes)
(sudoku-solve--define-move sudoku-solve-board-hint
  "Hint at the next step, more plainly each time; with PREFIX, write its digit."
  'hint prefix)
(sudoku-solve--define-move sudoku-solve-board-check
  "Mark the digits that are wrong." 'check)
(sudoku-solve--define-move sudoku-solve-board-undo
  "Take back the last move." 'undo)
(sudoku-solve--define-move sudoku-solve-board-setting
  "Switch between playing and setting, where digits are clues." 'switch-setting)
(sudoku-solve--define-move sudoku-solve-board-select
  "Select the cell, or unselect it.  A rule takes its cells in this order."
  'select)
(sudoku-solve--define-move sudoku-solve-board-dismiss
  "Put away the selection, the hint and the marks." 'dismiss)

(defun sudoku-solve-board-click (event)
  "Move to the cell that the mouse EVENT is on."
  (interactive "@e" sudoku-solve-board-mode)
  (let ((place (event-start event)))
    (pcase-let ((`(,x . ,y)
                 (if (posn-image place)
                     (posn-object-x-y place)
                   (goto-char (posn-point place))
                   (cons (current-column) (1- (line-number-at-pos))))))
      (if (or (posn-image place) cursor-type)
          (sudoku-solve--play 'click x y)
        (sudoku-solve--redraw)))))

(defun sudoku-solve-board-rule (name &rest answers)
  "Add or remove the rule called NAME on the selected cells.
ANSWERS are the strings that its form needs besides, such as a sum."
  (interactive
   (let* ((offers (sudoku-solve--call nil 'sudoku-core--offers
                                      sudoku-solve--game))
          (completion-extra-properties
           `(:annotation-function
             ,(lambda (name) (concat "  " (cadr (assoc name offers))))))
          (name (completing-read "Rule: " offers nil t)))
     (cons name (cl-loop for part in (cddr (assoc name offers))
                         collect (read-string (format "%s %s: " name part)))))
   sudoku-solve-board-mode)
  (apply #'sudoku-solve--play 'rule name answers))

;;;; The board

(defvar sudoku-solve-board-mode-map
  (let ((map (make-sparse-keymap)))
    (dolist (key (append (number-sequence ?0 ?9) (number-sequence ?A ?Z)))
      (define-key map (vector key) #'sudoku-solve-board-digit))
    (pcase-dolist (`(,command . ,keys)
                   '((sudoku-solve-board-right "<right>" "C-f")
                     (sudoku-solve-board-left "<left>" "C-b")
                     (sudoku-solve-board-down "<down>" "C-n")
                     (sudoku-solve-board-up "<up>" "C-p")
                     (sudoku-solve-board-click "<down-mouse-1>" "<mouse-1>")
                     (sudoku-solve-board-clear "DEL" "." "<deletechar>")
                     (sudoku-solve-board-notes "m")
                     (sudoku-solve-board-fill-notes "f")
                     (sudoku-solve-board-hint "h")
                     (sudoku-solve-board-check "c")
                     (sudoku-solve-board-undo "u" "<remap> <undo>")
                     (sudoku-solve-board-setting "e")
                     (sudoku-solve-board-select "SPC")
                     (sudoku-solve-board-dismiss "x")
                     (sudoku-solve-board-rule "r")))
      (dolist (key keys) (define-key map (kbd key) command)))
    map)
  "Keymap of `sudoku-solve-board-mode'.")

(easy-menu-define nil sudoku-solve-board-mode-map nil
  '("Sudoku"
    ["Switch Notes" sudoku-solve-board-notes]
    ["Fill In Notes" sudoku-solve-board-fill-notes]
    ["Clear Cell" sudoku-solve-board-clear]
    ["Undo" sudoku-solve-board-undo]
    "--"
    ["Hint" sudoku-solve-board-hint]
    ["About This Technique" sudoku-solve-technique-help]
    ["Check" sudoku-solve-board-check]
    "--"
    ["Switch Setting" sudoku-solve-board-setting]
    ["Select Cell" sudoku-solve-board-select]
    ["Add or Remove Rule..." sudoku-solve-board-rule]
    "--"
    ["Keys" describe-mode]
    ["Quit" quit-window]))

(define-derived-mode sudoku-solve-board-mode sudoku-solve-picture-mode "Sudoku"
  "Major mode for playing and setting a sudoku.
A digit or a capital goes in the cursor's cell.  Each move is written
into the table that the game came from, so saving that saves the game.

\\{sudoku-solve-board-mode-map}"
  :interactive nil
  (add-hook 'window-selection-change-functions #'sudoku-solve--revisit nil t))

(defun sudoku-solve--revisit (window)
  "Show any edit of the table of the board in WINDOW, if that is selected."
  (when (and (eq window (selected-window)) sudoku-solve--game)
    (ignore-error user-error (sudoku-solve--play 'move 0 0))))

;;;###autoload
(defun sudoku-solve-play (&optional side)
  "Open the grid at point on a board, or a new puzzle if there is none.
With SIDE, open an empty board of that side to set a puzzle on; a
prefix argument asks for it."
  (interactive (list (and current-prefix-arg (read-number "Side: " 9))))
  (sudoku-solve--command
    (pcase-let* ((`(,table . ,answer)
                  (unless side (sudoku-solve--read-table (point) nil)))
                 (fault (plist-get answer :fault))
                 (game (cond (fault (user-error
                                     "%s" (sudoku-solve--show-fault 1 fault)))
                             (table (plist-get answer :game))
                             (t (sudoku-solve--call
                                 nil 'sudoku-core--new-game
                                 (unless side
                                   (sudoku-solve-generate
                                    :rating 'medium
                                    :symmetry sudoku-solve-new-symmetry))
                                 side)))))
      (pop-to-buffer-same-window "*Sudoku play*")
      (sudoku-solve-board-mode)
      (setq sudoku-solve--game game
            sudoku-solve--drawn (list 'sudoku-core--board game))
      (sudoku-solve--keep-table table)
      (sudoku-solve--play (if side 'switch-setting 'dismiss))
      (message (substitute-command-keys "\\[describe-mode] lists the keys")))))

(provide 'sudoku-solve-play)
;;; sudoku-solve-play.el ends here
