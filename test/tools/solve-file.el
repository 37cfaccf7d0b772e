;;; solve-file.el --- Print a file, solved  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; For `make solve'.  The file is named by $SUDOKU_FILE, and is not changed.

;;; Code:

(require 'sudoku-solve)

(with-temp-buffer
  (condition-case failure
      (let ((coding-system-for-write 'utf-8))
        (insert-file-contents (getenv "SUDOKU_FILE"))
        (let ((outcome (sudoku-solve--command
                         (sudoku-solve--solve (sudoku-solve--passage 1 1)
                                              (point-max) nil))))
          (princ (string-trim-right (buffer-string) "\n"))
          (terpri)
          (kill-emacs (min 1 (plist-get outcome :failed)))))
    (error (message "%s" (error-message-string failure))
           (kill-emacs 1))))

(provide 'solve-file)
;;; solve-file.el ends here
