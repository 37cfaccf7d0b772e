;;; sudoku-solve-tree.el --- Draw the search tree  -*- lexical-binding: t; -*-

;; SPDX-License-Identifier: GPL-3.0-or-later

;;; Commentary:

;; The module gives an outline: the nodes in depth-first order, each as
;; (DEPTH KIND GUESS FOLDED).  It is drawn as SVG in a window, else as text.

;;; Code:

(require 'cl-lib)
(require 'svg)
(require 'sudoku-solve-text)

(defcustom sudoku-solve-search-fold 9
  "A failed subtree with more nodes than this is drawn as a triangle."
  :type 'natnum
  :group 'sudoku-solve)

(defcustom sudoku-solve-search-max-nodes 200000
  "The nodes after which `sudoku-solve-show-search' stops a strategy."
  :type 'natnum
  :group 'sudoku-solve)

(defconst sudoku-solve--node-looks
  '((choice "#3b7dd8" "●") (failure "#d83b3b" "■")
    (solution "#2ea043" "◆") (folded "#d83b3b" "▲"))
  "Each kind of node, with a colour that suits any background, and a sign.")

;;;; Layout

(cl-defstruct (sudoku-solve--node (:constructor sudoku-solve--make-node) (:copier nil))
  "A node to draw.  X counts leaves from the left, and LAST means last child."
  depth kind guess folded parent x last)

(defun sudoku-solve--lay-out (outline)
  "Return the nodes of OUTLINE, each leaf in a column and each parent centred."
  (let ((nodes nil) (path nil) (leaves 0))
    (cl-loop for ((depth kind guess folded) next) on outline
             for node = (sudoku-solve--make-node :depth depth :kind (if folded 'folded kind)
                                                 :guess guess :folded folded)
             do (setq path (last path depth))
             (setf (sudoku-solve--node-parent node) (car path))
             (unless (and next (> (car next) depth))
               (setf (sudoku-solve--node-x node) (1- (cl-incf leaves))))
             (push node path)
             (push node nodes))
    ;; Backwards, children come before their parent, and the last child first.
    (let ((right-ends (make-hash-table :test #'eq)))
      (dolist (node nodes)
        (let ((parent (sudoku-solve--node-parent node)) (x (sudoku-solve--node-x node)))
          (unless (gethash parent right-ends)
            (setf (sudoku-solve--node-last node) t (gethash parent right-ends) x))
          (when parent
            (setf (sudoku-solve--node-x parent) (/ (+ x (gethash parent right-ends)) 2.0))))))
    (nreverse nodes)))

;;;; Text

(defun sudoku-solve--sign (kind)
  "Return the coloured sign for a node of KIND."
  (pcase-let ((`(,colour ,sign) (alist-get kind sudoku-solve--node-looks)))
    (propertize sign 'face (list :foreground colour))))

(defun sudoku-solve--insert-text-tree (nodes)
  "Insert NODES, one a line."
  (let ((stems nil))
    (dolist (node nodes)
      (pcase-let (((cl-struct sudoku-solve--node depth kind guess folded last) node))
        (setq stems (last stems (max 0 (1- depth))))
        (when guess
          (insert (apply #'concat (reverse stems)) (if last "└─" "├─"))
          (push (if last "  " "│ ") stems))
        (insert (sudoku-solve--sign kind) " " (or guess "start")
                (if folded (format " (%d nodes)" folded) "") "\n")))))

;;;; SVG

(defconst sudoku-solve--column-width 58)
(defconst sudoku-solve--row-height 48)

(defun sudoku-solve--centre (node)
  "Return the pixel (X . Y) at the centre of NODE."
  (cons (* sudoku-solve--column-width (+ (sudoku-solve--node-x node) 0.6))
        (* sudoku-solve--row-height (+ (sudoku-solve--node-depth node) 0.35))))

(defun sudoku-solve--draw-label (svg text x y)
  "Write TEXT in SVG, centred on X and Y, over whatever is there."
  (let ((width (* 6.2 (length text))))
    (svg-rectangle svg (- x (/ width 2)) (- y 6) width 12 :fill (face-background 'default nil t))
    (svg-text svg text :x x :y (+ y 4) :text-anchor "middle" :font-size 10
              :font-family "monospace" :fill (face-foreground 'default nil t))))

(defun sudoku-solve--draw-node (svg node)
  "Draw NODE in SVG, with the label of the edge that leads to it."
  (pcase-let* (((cl-struct sudoku-solve--node kind guess folded) node)
               (`(,x . ,y) (sudoku-solve--centre node))
               (fill (car (alist-get kind sudoku-solve--node-looks))))
    (cl-flet ((polygon (&rest corners)
                (svg-polygon svg (cl-loop for (right down) on corners by #'cddr
                                          collect (cons (+ x right) (+ y down)))
                             :fill fill)))
      (pcase kind
        ('choice (svg-circle svg x y 8 :fill fill))
        ('failure (polygon -7 -7 7 -7 7 7 -7 7))
        ('solution (polygon 0 -10 10 0 0 10 -10 0))
        ('folded (polygon 0 -9 15 17 -15 17)
                 (sudoku-solve--draw-label svg (number-to-string folded) x (+ y 25)))))
    (when guess (sudoku-solve--draw-label svg guess x (- y 17)))))

(defun sudoku-solve--tree-svg (nodes)
  "Return a drawing of NODES, or nil if it would be too large for an image."
  (let* ((centres (mapcar #'sudoku-solve--centre nodes))
         (width (round (+ (apply #'max (mapcar #'car centres)) 40)))
         (height (round (+ (apply #'max (mapcar #'cdr centres)) 40))))
    (when (< (max width height) 4000)
      (let ((svg (svg-create width height)))
        (dolist (node (cdr nodes))
          (pcase-let ((`(,x . ,y) (sudoku-solve--centre node))
                      (parent (sudoku-solve--centre (sudoku-solve--node-parent node))))
            (svg-polyline svg (list parent (cons x (- y 24)) (cons x y))
                          :fill "none" :stroke "#888")))
        (dolist (node nodes) (sudoku-solve--draw-node svg node))
        svg))))

;;;; The buffer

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
         (nodes (sudoku-solve--lay-out (plist-get search :outline)))
         (svg (and nodes (display-images-p) (image-type-available-p 'svg)
                   (sudoku-solve--tree-svg nodes)))
         (inhibit-read-only t))
    (erase-buffer)
    (sudoku-solve--insert-search-table)
    (insert (format "\nThe tree of %s (c: cell, d: digit, b: both)\n" strategy)
            (apply #'format "%s choice  %s failure  %s solution  %s failed subtree\n\n"
                   (mapcar #'sudoku-solve--sign '(choice failure solution folded))))
    (if svg
        ;; In slices, so that a tall tree scrolls like text.
        (insert-sliced-image (svg-image svg) "#" nil
                             (ceiling (dom-attr svg 'height) sudoku-solve--row-height)
                             (ceiling (dom-attr svg 'width) 200))
      (sudoku-solve--insert-text-tree nodes))
    (goto-char (point-min))))

(defvar sudoku-solve--search-mode-map
  (let ((map (make-sparse-keymap)))
    (pcase-dolist (`(,key . ,strategy) '(("c" . cell) ("d" . digit) ("b" . both)))
      (define-key map key (lambda () (interactive) (sudoku-solve--draw-search strategy))))
    map))

(define-derived-mode sudoku-solve--search-mode special-mode "Sudoku search"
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
           (searches (mapcar (lambda (strategy)
                               (let* ((start (float-time))
                                      (search (sudoku-solve--ask
                                               "Searching..." 'sudoku-core--outline passage strategy
                                               sudoku-solve-search-max-nodes
                                               sudoku-solve-search-fold)))
                                 (list strategy (- (float-time) start) search)))
                             (seq-uniq `(cell digit both ,(or strategy 'both))))))
      (pop-to-buffer "*Sudoku search*")
      (sudoku-solve--search-mode)
      (setq sudoku-solve--searches searches)
      (sudoku-solve--draw-search (or strategy 'both)))))

(provide 'sudoku-solve-tree)
;;; sudoku-solve-tree.el ends here
