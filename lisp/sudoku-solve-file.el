;;; sudoku-solve-file.el --- Solve a collection into a results buffer  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The results are a compilation buffer, so that RET and `next-error' go from
;; each faulty puzzle to its line in the collection.

;;; Code:

(require 'cl-lib)
(require 'compile)
(require 'sudoku-solve-text)

(defvar-local sudoku-solve--collection nil
  "The file whose results this buffer shows.")

(defun sudoku-solve--collection-text (file)
  "Return the text of FILE, as its buffer has it if it has one."
  (if-let* ((buffer (find-buffer-visiting file)))
      (with-current-buffer buffer
        (sudoku-solve--passage-text (sudoku-solve--passage)))
    (unless (and (file-regular-p file) (file-readable-p file))
      (user-error "Cannot read the file %s" file))
    (sudoku-solve--call nil 'sudoku-core--check-size
                        (file-attribute-size (file-attributes (file-truename file))))
    (with-temp-buffer
      (insert-file-contents file)
      (buffer-string))))

(defun sudoku-solve--solve-again (&rest _)
  "Solve the collection of this results buffer again."
  (interactive)
  (sudoku-solve-file sudoku-solve--collection))

(defvar sudoku-solve--results-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map [remap recompile] #'sudoku-solve--solve-again)
    map))

(define-derived-mode sudoku-solve--results-mode compilation-mode "Sudoku results"
  "Major mode for the results of `sudoku-solve-file'."
  :interactive nil
  (setq-local revert-buffer-function #'sudoku-solve--solve-again)
  (setq-local compilation-error-regexp-alist
              `(("^line \\([0-9]+\\): \\(multiple\\)?"
                 ,(lambda () (list sudoku-solve--collection)) 1 nil (2))))
  (setq truncate-lines t))

;;;###autoload
(defun sudoku-solve-file (file)
  "Solve every puzzle in FILE, and show the results in a buffer.
From a puzzle that is unreadable or not proper, \\[next-error] goes to its line."
  (interactive "fSolve the puzzles in file: ")
  (setq file (expand-file-name file))
  (sudoku-solve--command
    (let* ((collection (sudoku-solve--collection-text file))
           (start (float-time))
           (report (sudoku-solve--call "Solving puzzles..." 'sudoku-core--report collection nil))
           (seconds (max 1e-6 (- (float-time) start))))
      (cl-destructuring-bind (&key text unique multiple none unreadable) report
        (when (equal text "") (user-error "No sudoku grid found in %s" file))
        (with-current-buffer (get-buffer-create "*Sudoku results*")
          (let ((inhibit-read-only t))
            (erase-buffer)
            (sudoku-solve--results-mode)
            (setq sudoku-solve--collection file
                  default-directory (file-name-directory file))
            (insert (format (concat "%s\n%d unique, %d multiple, %d none, %d unreadable; "
                                    "%.0f puzzles a second\n\n")
                            (abbreviate-file-name file) unique multiple none unreadable
                            (/ (+ unique multiple none) seconds))
                    text))
          (goto-char (point-min))
          (setq next-error-last-buffer (current-buffer)))
        (pop-to-buffer "*Sudoku results*")))))

(provide 'sudoku-solve-file)
;;; sudoku-solve-file.el ends here
