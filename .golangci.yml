version: "2"

run:
  build-tags: [browser]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/stumper/stumper]

linters:
  default: standard
  enable: [depguard, errorlint, misspell, nolintlint, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Each top-level folder imports only those below it.
    depguard:
      rules:
        internal:
          files: ["${base-path}/internal/**"]
          deny:
            - &fold {pkg: github.com/stumper/stumper/fold, desc: it is a layer above}
            - &score {pkg: github.com/stumper/stumper/score, desc: it is a layer above}
            - &render {pkg: github.com/stumper/stumper/render, desc: it is a layer above}
            - &corpus {pkg: github.com/stumper/stumper/corpus, desc: it is a layer above}
            - &generate {pkg: github.com/stumper/stumper/generate, desc: it is a layer above}
        fold:
          files: ["${base-path}/fold/**"]
          deny: [*score, *render, *corpus, *generate]
        score:
          files: ["${base-path}/score/**"]
          deny: [*render, *corpus, *generate]
        render:
          files: ["${base-path}/render/**"]
          deny: [*corpus, *generate]
        # Its tests and examples get their kinds from generate, as its users do.
        corpus:
          files: ["${base-path}/corpus/**", "!$test"]
          deny: [*generate]
        # Only the list of kinds names a kind.
        kinds:
          files: ["$all", "!${base-path}/generate/kinds.go"]
          deny:
            - {pkg: github.com/stumper/stumper/internal/box, desc: use the interface of a kind}
            - {pkg: github.com/stumper/stumper/internal/tetromino, desc: use the interface of a kind}
            - {pkg: github.com/stumper/stumper/internal/tangram, desc: use the interface of a kind}
            - {pkg: github.com/stumper/stumper/generate/internal/origami, desc: use the interface of a kind}
