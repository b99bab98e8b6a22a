// Package fold holds the origami puzzle of the ICFP Programming Contest 2016: a sheet of
// paper that folds, problems and solutions, their text formats, and the judge. Every
// verdict is exact.
package fold
