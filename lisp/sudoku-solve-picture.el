;;; sudoku-solve-picture.el --- Show a picture  -*- lexical-binding: t; -*-

;; Copyright (C) 2026 The sudoku-solve authors
;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The module draws to fit a window, in the colours of these faces: as SVG where
;; an image can be shown, and else as text.

;;; Code:

(require 'sudoku-solve-text)

(declare-function image-flush "image.c")

(defgroup sudoku-solve-faces nil
  "Faces of the board and of the other pictures."
  :group 'sudoku-solve)

(defface sudoku-solve-paper '((t :inherit default))
  "Face whose background a picture has.")

(defface sudoku-solve-clue '((t :inherit (bold default)))
  "Face for the clues, on the board and in a grid that has `:givens'.")

(defface sudoku-solve-placed '((t :inherit success :inverse-video t))
  "Face for the digit that a deduction places.")

(defface sudoku-solve-eliminated '((t :inherit warning :inverse-video t))
  "Face for the candidates that a deduction rules out.")

(defface sudoku-solve-note '((t :inherit shadow))
  "Face for notes, candidates and labels.")

(defface sudoku-solve-cursor
  '((((background light)) :foreground "#1d5fc2") (t :foreground "#7fb4ff"))
  "Face for the frame of the cursor's cell.")

(defface sudoku-solve-link '((t :inherit sudoku-solve-cursor :weight bold))
  "Face for the candidates and the links of a pattern.")

(defface sudoku-solve-peer
  '((((min-colors 256) (background light)) :background "#eceff4")
    (((min-colors 256) (background dark)) :background "#2c3038"))
  "Face behind the cells that the cursor's cell sees.")

(defface sudoku-solve-equal
  '((((min-colors 256) (background light)) :background "#c5d9f7")
    (((min-colors 256) (background dark)) :background "#2f4a73")
    (t :underline t))
  "Face behind the cells that have the cursor's digit.")

(defface sudoku-solve-selected
  '((((min-colors 256) (background light)) :background "#ffe08a")
    (((min-colors 256) (background dark)) :background "#6e5a14")
    (t :inverse-video t))
  "Face behind the selected cells.")

;;;; Drawing

(defun sudoku-solve--screen ()
  "Return what the module must know of this buffer's window to draw for it."
  (with-selected-window (or (get-buffer-window nil t) (selected-window))
    (let ((height (default-line-height)))
      (list (window-max-chars-per-line) (/ (window-body-height nil t) height)
            (and (display-images-p) (image-type-available-p 'svg)
                 (cons (default-font-width) height))
            (eq (frame-parameter nil 'background-mode) 'dark)
            (cl-loop for (face . part) in (sudoku-solve--call
                                           nil 'sudoku-core--faces)
                     for colour = (face-attribute face part nil t)
                     collect (color-values colour))))))

(defvar-local sudoku-solve--drawn nil
  "(PRIMITIVE ARGUMENT...), which draws the picture of this buffer.")

(defvar-local sudoku-solve--picture nil
  "The module's plist for the picture or the hint that this buffer shows.")

(defun sudoku-solve--redraw (&optional window)
  "Draw the picture of this buffer, or of that in WINDOW, again."
  (with-current-buffer (if window (window-buffer window) (current-buffer))
    (when sudoku-solve--drawn
      (let* ((picture (apply #'sudoku-solve--call nil (car sudoku-solve--drawn)
                             (sudoku-solve--screen) (cdr sudoku-solve--drawn)))
             (cursor (plist-get picture :cursor))
             (inhibit-read-only t))
        ;; Each position is a new image, and Emacs would cache them all.
        (when-let* ((old (assq 'image (get-text-property 1 'display))))
          (image-flush old t))
        (erase-buffer)
        (dolist (part (plist-get picture :parts))
          (if (stringp part)
              (insert part)
            (insert-sliced-image (create-image (car part) 'svg t :scale 1)
                                 " " nil (nth 1 part) (nth 2 part))))
        ;; An image's own keys would hide ours.
        (remove-text-properties 1 (point-max) '(keymap nil))
        (setq header-line-format
              (string-replace "%" "%%" (or (plist-get picture :heading) ""))
              sudoku-solve--picture picture
              cursor-type (and cursor t))
        (goto-char (point-min))
        (when cursor (forward-line (cdr cursor)) (forward-char (car cursor)))
        (dolist (window (get-buffer-window-list nil nil t))
          (set-window-point window (point)))))))

;;;; The picture of a step

(defun sudoku-solve-technique-help ()
  "Say how the technique of the step on show works."
  (interactive)
  (message "%s" (or (plist-get sudoku-solve--picture :help)
                    (user-error "No step is on show"))))

(defvar sudoku-solve-picture-mode-map
  (let ((map (make-sparse-keymap)))
    (define-key map "t" #'sudoku-solve-technique-help)
    map)
  "Keymap of `sudoku-solve-picture-mode'.")

(define-derived-mode sudoku-solve-picture-mode special-mode "Sudoku picture"
  "Major mode for the picture of a puzzle or of a step."
  :interactive nil
  (buffer-disable-undo)
  (setq-local word-wrap t
              truncate-partial-width-windows nil
              header-line-format ""
              revert-buffer-function (lambda (&rest _) (sudoku-solve--redraw)))
  (add-hook 'window-size-change-functions #'sudoku-solve--redraw nil t))

(defconst sudoku-solve--picture-buffer "*Sudoku picture*")

(defun sudoku-solve--show-exhibit (exhibit &optional action)
  "Show the module's EXHIBIT in another window, by the display ACTION.
Return the plist of its picture."
  (with-current-buffer (get-buffer-create sudoku-solve--picture-buffer)
    (sudoku-solve-picture-mode)
    (setq sudoku-solve--drawn (list 'sudoku-core--picture exhibit))
    (display-buffer (current-buffer) action)
    (sudoku-solve--redraw)
    sudoku-solve--picture))

(provide 'sudoku-solve-picture)
;;; sudoku-solve-picture.el ends here
