; An ant that marks its way home, lays trails to food, and keeps what it gathers in a vault.
;
; An ant cannot sense which way it faces, but all start facing east. So most functions take
; that direction, dir, from 0 to 5, and are compiled once for each.
;
; A cell holds two directions, each as a number from 1 to 6 in three markers.
(define way-home 0)
(define way-to-food 3)
; On the hill, the last three markers are signals instead.
(define ready 3)
(define door 4)
(define vault 5)

(function (repeat times code)
  (when (> times 0) code (repeat (- times 1) code)))

(function (turn-by sixths)
  (if (<= (modulo sixths 6) 3)
    (repeat (modulo sixths 6) (turn Right))
    (repeat (- 6 (modulo sixths 6)) (turn Left))))

(function (write-bits marker n bits erases)
  (unless (zero? bits)
    (if (odd? n) (mark marker) (when erases (unmark marker)))
    (write-bits (+ marker 1) (quotient n 2) (- bits 1) erases)))

; Marks the way back to the cell that the ant came from.
(function (write-back first dir erases)
  (write-bits first (+ 1 (modulo (+ dir 3) 6)) 3 erases))

(function (if-marked where first action)
  (sense where Marker first (return action))
  (sense where Marker (+ first 1) (return action))
  (sense where Marker (+ first 2) action))

; Reads a direction bit by bit, and goes on with a job that knows it. It is -1 if none is marked.
(define searching 0)
(define carrying 1)
(define portering 2)
(function (read-then job dir marker weight sum)
  (when (= weight 8)
    (return
      (if (= job searching) (search dir (- sum 1))
        (if (= job carrying) (carry-along dir (- sum 1)) (port-along dir (- sum 1))))))
  (sense Here Marker marker (return (read-then job dir (+ marker 1) (* weight 2) (+ sum weight))))
  (read-then job dir (+ marker 1) (* weight 2) sum))

; Whoever first sets foot on a cell marks the way back, so every way leads home.
(function (step dir blocked)
  (move (return blocked))
  (if-marked Here way-home (return))
  (write-back way-home dir #f))

; ---- The start. The eastern corner of the hill tells the two cells west of it what they are.

(function (main)
  (sense Ahead Home #f (find-a-part))
  (sense LeftAhead Home #f (find-a-part))
  (sense RightAhead Home #f (find-a-part))
  (mark ready)
  (repeat 16 (flip 1 #f))
  (unmark ready)
  (find-a-part))

(function (find-a-part)
  (repeat 8
    (progn
      (sense Ahead Marker door (keep-the-vault))
      (sense Ahead Marker ready (be-the-door))))
  (repeat 6
    (progn (sense Ahead Marker vault (stand-guard)) (turn Right)))
  (await-the-way 0))

(function (be-the-door)
  (mark door)
  (repeat 40 (flip 1 #f))
  (mark way-home)
  (mark ready)
  (porter 0))

; The way to the door spreads over the hill from ant to ant, and round the guards.
(function (await-the-way dir)
  (sense Ahead Marker ready
    (return
      (write-bits way-home (+ dir 1) 3 #f)
      (mark ready)
      (flip 12 (porter dir))
      (turn-by 3)
      (forage (modulo (+ dir 3) 6))))
  (turn Right)
  (await-the-way (modulo (+ dir 1) 6)))

; ---- The vault. Five guards leave one way in, and the keeper always stands in that or on the food.

(function (stand-guard)
  (drop)
  (stand-guard))

(function (keep-the-vault)
  (mark vault)
  (await-food))

(function (await-food)
  (sense Ahead Food #f
    (progn
      (move (await-food))
      (assert Here Marker door)
      (pickup #f)
      (turn-by 3)
      (move #f)
      (assert Here Marker vault)
      (drop)
      (turn-by 3)))
  (await-food))

; Porters roam the hill, and take its food to the door.
(function (porter dir)
  (sense Here Marker door (roam dir))
  (pickup (roam dir))
  (port dir))

(function (roam dir)
  (sense LeftAhead Food #f (flip 2 (progn (turn Left) (roam-on (modulo (- dir 1) 6)))))
  (sense RightAhead Food #f (flip 2 (progn (turn Right) (roam-on (modulo (+ dir 1) 6)))))
  (roam-on dir))

(function (roam-on dir)
  (sense Ahead Home #f
    (progn
      (sense Ahead Marker door (roam-aside dir))
      (move (roam-aside dir))
      (porter dir)))
  (roam-aside dir))

(function (roam-aside dir)
  (flip 2 (progn (turn Left) (roam-on (modulo (- dir 1) 6))))
  (turn Right)
  (roam-on (modulo (+ dir 1) 6)))

(function (port dir)
  (sense Here Marker door (progn (drop) (turn-by 3) (roam-on (modulo (+ dir 3) 6))))
  (read-then portering dir way-home 1 0))

(function (port-along dir way)
  (when (or (< way 0) (> way 5)) (roam dir))
  (turn-by (- way dir))
  (move (flip 12 (progn (drop) (roam-aside way))))
  (port way))

; ---- Foragers.

(function (forage dir)
  (sense Here Home #f (advance dir))
  (pickup (read-then searching dir way-to-food 1 0))
  (carry dir))

; Follows a trail, and rubs out its end if that leads to nothing.
(function (search dir way)
  (when (or (< way 0) (> way 5)) (explore dir))
  (turn-by (- way dir))
  (sense Ahead Food #f (advance way))
  (if-marked Ahead way-to-food (advance way))
  (write-bits way-to-food 0 3 #t)
  (explore way))

(function (explore dir)
  (sense LeftAhead Food #f (veer dir -1))
  (sense RightAhead Food #f (veer dir 1))
  (flip 24 (swerve dir))
  (advance dir))

(function (advance dir)
  (step dir (swerve dir))
  (forage dir))

(function (swerve dir)
  (flip 2 (veer dir -1))
  (veer dir 1))

(function (veer dir by)
  (turn-by by)
  (advance (modulo (+ dir by) 6)))

(function (carry dir)
  (sense Here Home #f (progn (drop) (turn-by 3) (advance (modulo (+ dir 3) 6))))
  (read-then carrying dir way-home 1 0))

(function (carry-along dir way)
  (when (or (< way 0) (> way 5)) (haul dir))
  (turn-by (- way dir))
  (haul way))

(function (haul dir)
  (step dir (dodge dir))
  (sense Here Home #f (carry dir))
  (write-back way-to-food dir #t)
  (carry dir))

(function (dodge dir)
  (flip 2 (progn (turn Left) (haul (modulo (- dir 1) 6))))
  (turn Right)
  (haul (modulo (+ dir 1) 6)))
