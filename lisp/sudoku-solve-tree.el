;;; sudoku-solve-tree.el --- Draw the search tree  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The tree is an image in a window, and else text.

;;; Code:

(require 'sudoku-solve-picture)

(defcustom sudoku-solve-search-fold 9
  "A failed subtree with more nodes than this is drawn as a triangle."
  :type 'natnum
  :group 'sudoku-solve)

(defcustom sudoku-solve-search-max-nodes 200000
  "The nodes after which `sudoku-solve-show-search' stops a strategy."
  :type 'natnum
  :group 'sudoku-solve)

(defvar-local sudoku-solve--searches nil
  "A list of (STRATEGY SECONDS PLIST) for the grid that this buffer shows.")

(defun sudoku-solve--insert-search-table ()
  "Insert an Org table of `sudoku-solve--searches'."
  (let ((row "| %-8s | %8s | %8s | %8s |\n"))
    (insert (format row "strategy" "nodes" "failures" "ms")
            "|----------+----------+----------+----------|\n")
    (pcase-dolist (`(,strategy ,seconds ,search) sudoku-solve--searches)
      (insert (format row strategy
                      (format "%d%s" (plist-get search :nodes)
                              (if (plist-get search :complete) "" "+"))
                      (plist-get search :failures)
                      (format "%.2f" (* 1000 seconds)))))))

(defun sudoku-solve--draw-search (strategy)
  "Fill this buffer with the table, and the tree of STRATEGY."
  (let* ((search (nth 2 (assq strategy sudoku-solve--searches)))
         (picture (sudoku-solve--draw 'sudoku-core--tree
                                      (plist-get search :outline)))
         (inhibit-read-only t))
    (erase-buffer)
    (sudoku-solve--insert-search-table)
    (insert (format "\nThe tree of %s (c: cell, d: digit, b: both)\n" strategy))
    (sudoku-solve--insert-runs picture)
    (when-let* ((size (plist-get picture :size)))
      ;; In slices, so that a large tree scrolls like text.
      (insert-sliced-image (sudoku-solve--image picture) "#" nil
                           (ceiling (cdr size) 48) (ceiling (car size) 200)))
    (goto-char (point-min))))

(defun sudoku-solve-search-by-cell ()
  "Draw the tree of the strategy `cell'."
  (interactive nil sudoku-solve-search-mode)
  (sudoku-solve--draw-search 'cell))

(defun sudoku-solve-search-by-digit ()
  "Draw the tree of the strategy `digit'."
  (interactive nil sudoku-solve-search-mode)
  (sudoku-solve--draw-search 'digit))

(defun sudoku-solve-search-by-both ()
  "Draw the tree of the strategy `both'."
  (interactive nil sudoku-solve-search-mode)
  (sudoku-solve--draw-search 'both))

(defvar sudoku-solve-search-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map "c" #'sudoku-solve-search-by-cell)
    (define-key map "d" #'sudoku-solve-search-by-digit)
    (define-key map "b" #'sudoku-solve-search-by-both)
    map)
  "Keymap of `sudoku-solve-search-mode'.")

(define-derived-mode sudoku-solve-search-mode special-mode "Sudoku search"
  "Major mode for the picture of a search."
  :interactive nil
  (setq truncate-lines t))

;;;###autoload
(defun sudoku-solve-show-search (&optional strategy)
  "Compare three strategies on the grid at point, and draw the tree of STRATEGY.
STRATEGY is `cell', `digit' or by default `both', as for
`sudoku-solve-search'.  In the buffer, c, d and b draw the others."
  (interactive)
  (sudoku-solve--command
    (let* ((passage (sudoku-solve--passage))
           (search (lambda (strategy)
                     (let* ((start (float-time))
                            (answer (sudoku-solve--ask
                                     "Searching..." 'sudoku-core--outline passage
                                     strategy sudoku-solve-search-max-nodes
                                     sudoku-solve-search-fold)))
                       (list strategy (- (float-time) start) answer))))
           (searches (mapcar search (seq-uniq `( cell digit both
                                                 ,(or strategy 'both))))))
      (pop-to-buffer "*Sudoku search*")
      (sudoku-solve-search-mode)
      (setq sudoku-solve--searches searches)
      (sudoku-solve--draw-search (or strategy 'both)))))

(provide 'sudoku-solve-tree)
;;; sudoku-solve-tree.el ends here
