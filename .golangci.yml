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
  enable: [depguard, errorlint, lll, misspell, nolintlint, revive, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    lll:
      line-length: 120
    # Each top-level folder imports only those below it.
    depguard:
      rules:
        internal:
          files: ["${base-path}/internal/**"]
          deny:
            - &fold {pkg: github.com/stumper/stumper/fold, desc: it is a layer above}
            - &score {pkg: github.com/stumper/stumper/score, desc: it is a layer above}
            - &render {pkg: github.com/stumper/stumper/render, desc: it is a layer above}
            - &kind {pkg: github.com/stumper/stumper/kind, desc: it is a layer above}
            - &corpus {pkg: github.com/stumper/stumper/corpus, desc: it is a layer above}
            - &generate {pkg: github.com/stumper/stumper/generate, desc: it is a layer above}
        fold:
          files: ["${base-path}/fold/**"]
          deny: [*score, *render, *kind, *corpus, *generate]
        score:
          files: ["${base-path}/score/**"]
          deny: [*render, *kind, *corpus, *generate]
        render:
          files: ["${base-path}/render/**"]
          deny: [*kind, *corpus, *generate]
        kind:
          files: ["${base-path}/kind/**"]
          deny: [*corpus, *generate]
        # Its examples are those of a user, who has generate too.
        corpus:
          files: ["${base-path}/corpus/**", "!$test"]
          deny: [*generate]
        # Only the list of kinds names a kind. A kind's own files reach its internal packages.
        kinds:
          files: ["$all", "!${base-path}/kind/all/all.go", "!${base-path}/docs/**"]
          list-mode: lax
          deny:
            - {pkg: github.com/stumper/stumper/kind/origami$, desc: use the interface of a kind}
            - {pkg: github.com/stumper/stumper/kind/box$, desc: use the interface of a kind}
            - {pkg: github.com/stumper/stumper/kind/tetromino$, desc: use the interface of a kind}
            - {pkg: github.com/stumper/stumper/kind/tangram$, desc: use the interface of a kind}
