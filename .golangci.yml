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
            - &contest {pkg: github.com/stumper/stumper/contest, desc: it is a layer above}
            - &ants {pkg: github.com/stumper/stumper/ants, desc: it is a layer above}
            - &stump {pkg: github.com/stumper/stumper/stump, desc: it is a layer above}
        fold:
          files: ["${base-path}/fold/**"]
          deny: [*score, *render, *kind, *corpus, *generate, *contest, *ants]
        score:
          files: ["${base-path}/score/**"]
          deny: [*render, *kind, *corpus, *generate, *contest, *ants]
        render:
          files: ["${base-path}/render/**"]
          deny: [*kind, *corpus, *generate, *contest, *ants]
        kind:
          files: ["${base-path}/kind/**"]
          deny: [*corpus, *generate, *contest, *ants]
        # Tests make their corpora as a user does, with generate.
        corpus:
          files: ["${base-path}/corpus/**", "!$test"]
          deny: [*generate, *contest, *ants]
        corpus-files:
          files: ["${base-path}/corpus/*", "!$test"]
          deny: [{pkg: github.com/stumper/stumper/kind/all, desc: take a kind.Handle}]
        contest:
          files: ["${base-path}/contest/**", "!$test"]
          deny: [*generate, *ants]
        ants:
          files: ["${base-path}/ants/**"]
          deny: [*generate, *contest]
        generate:
          files: ["${base-path}/generate/**"]
          deny: [*contest, *ants, *stump]
        commands:
          files: ["$all", "!$test", "!${base-path}/internal/runner/**", "!${base-path}/internal/web/webtest/*"]
          list-mode: lax
          deny: [{pkg: os/exec, desc: only internal/runner starts outside commands}]
        # Only the list of kinds names a kind. A kind's own files reach its internal packages.
        kinds:
          files: ["$all", "!${base-path}/kind/all/all.go", "!${base-path}/docs/**"]
          list-mode: lax
          deny:
            - {pkg: github.com/stumper/stumper/kind/origami$, desc: use the interface of a kind}
            - {pkg: github.com/stumper/stumper/kind/box$, desc: use the interface of a kind}
            - {pkg: github.com/stumper/stumper/kind/tetromino$, desc: use the interface of a kind}
            - {pkg: github.com/stumper/stumper/kind/tangram$, desc: use the interface of a kind}
