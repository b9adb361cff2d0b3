name: judge check
description: Judge submitted solutions in a sandbox, and keep the hidden cases hidden
branding:
  icon: check-circle
  color: blue

inputs:
  directory:
    description: The folder that holds judge.yaml.
    default: .
  paths:
    description: >-
      Files, folders and globs to judge, one on each line. With none, the `submissions` of
      judge.yaml, or else solutions/.
    default: ""
  ignore:
    description: >-
      Files, folders and globs, one on each line, where a changed program that this job doesn't
      judge is no failure.
    default: ""
  changed:
    description: Judge only what differs from the merge base with this commit.
    default: ""
  generate:
    description: With true, first make the hidden cases from `seed`.
    default: "false"
  seed:
    description: The secret that `generate` uses.
    default: ""
  solutions-from:
    description: >-
      The full hash of a commit. Its submissions replace those that are checked out, and nothing
      else is taken from it.
    default: ""
  library:
    description: The git URL of a library of problems. It needs `library-commit`.
    default: ""
  library-commit:
    description: The full hash of the library's commit.
    default: ""
  cache:
    description: >-
      With true, keep the library, its prepared problems and compiled programs between runs.
      A pull request only reads the cache.
    default: "false"
  shard:
    description: I/N, to judge only the I-th of N parts.
    default: ""
  merge:
    description: A folder of the shards' JSON files. They are merged, and nothing is judged.
    default: ""
  json:
    description: A file to write the results to, as JSON.
    default: ""
  junit:
    description: A file to write the results to, as JUnit XML.
    default: ""
  html:
    description: A file to write the results to, as a web page.
    default: ""
  csv:
    description: A file to write the table of members and problems to, as CSV.
    default: ""
  markdown:
    description: A file to write that table to, as Markdown. It may be a README with the markers.
    default: ""
  annotate:
    description: With false, write no annotations and no step summary.
    default: "true"
  reveal:
    description: With true, explain failures on hidden cases too, for all who can read the log.
    default: "false"
  no-sandbox:
    description: With true, don't confine the solutions. Only for code that you trust.
    default: "false"

# Inputs reach the shell as environment variables, never as part of a script.
runs:
  using: composite
  steps:
    - uses: actions/setup-python@v6
      id: python
      with:
        python-version: "3.12"
        # Solutions keep the Python that the workflow chose.
        update-environment: false

    - name: Install the judge
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        home=$RUNNER_TEMP/judge
        [[ ! -x $home/bin/judge ]] || exit 0
        # This Python finds its own library only in /opt/hostedtoolcache, where it was built.
        # Container jobs and self-hosted runners keep it elsewhere.
        lib=${PYTHON%/bin/*}/lib
        export LD_LIBRARY_PATH=$lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
        "$PYTHON" -I -m venv "$home/venv"
        "$home/venv/bin/python" -I -m pip install --quiet "$GITHUB_ACTION_PATH"
        mkdir -p "$home/bin"
        cat >"$home/bin/judge" <<END
        #!$BASH
        export LD_LIBRARY_PATH=${lib@Q}\${LD_LIBRARY_PATH:+:\$LD_LIBRARY_PATH}
        exec ${home@Q}/venv/bin/judge "\$@"
        END
        chmod +x "$home/bin/judge"

    - name: Choose the folders
      id: folders
      shell: bash
      env:
        CACHE: ${{ inputs.cache }}
        COMMIT: ${{ inputs.library-commit }}
        DIRECTORY: ${{ inputs.directory }}
        LIBRARY: ${{ inputs.library }}
        MERGE: ${{ inputs.merge }}
        NO_SANDBOX: ${{ inputs.no-sandbox }}
        SHARD: ${{ inputs.shard }}
        SOLUTIONS_FROM: ${{ inputs.solutions-from }}
      run: |
        if [[ -n $LIBRARY$COMMIT && ( -z $LIBRARY || ! $COMMIT =~ ^[0-9a-f]{40}$ ) ]]; then
          echo "::error::library needs a git URL, and library-commit the full hash of a commit."
          exit 2
        fi
        digest() { sha256sum <<<"$*" | cut -c -16; }
        name=judge-$RUNNER_OS-$RUNNER_ARCH-$(digest "$LIBRARY" "$COMMIT")
        kept=$RUNNER_TEMP/$name data=$JUDGE_DATA_DIR builds=$JUDGE_CACHE_DIR restore='' save=''
        [[ -z $LIBRARY ]] || data=$kept/data
        [[ $CACHE != true || -n $MERGE ]] || builds=$kept/cache restore=true

        # The mark also holds for a later use of the action in this job.
        [[ -z $SOLUTIONS_FROM && $NO_SANDBOX != true ]] || touch "$RUNNER_TEMP/judge/untrusted"
        runs_own_code() {
          [[ $GITHUB_EVENT_NAME =~ ^(push|schedule|workflow_dispatch)$ ]] &&
            [[ ! -e $RUNNER_TEMP/judge/untrusted ]] &&
            [[ $(git -c safe.directory='*' -C "$DIRECTORY" rev-parse HEAD 2>&1) == "$GITHUB_SHA" ]]
        }
        library_is_public() {
          if [[ -z $LIBRARY ]]; then
            [[ ! -e ${data:-${XDG_DATA_HOME:-$HOME/.local/share}/judge} ]]
          else
            [[ $LIBRARY =~ ^(https?|git)://[^@?]*$ ]] &&
              env -i "PATH=$PATH" GIT_CONFIG_NOSYSTEM=1 GIT_TERMINAL_PROMPT=0 \
                timeout 60 git -C / ls-remote "$LIBRARY" HEAD &>/dev/null
          fi
        }
        # Later jobs run what the cache holds, and any pull request can read it.
        if [[ -n $restore ]] && runs_own_code; then
          if library_is_public; then
            save=true
          else
            echo "::warning::The cache is not saved: it would hold a library that is not public."
          fi
        fi
        printf '%s\n' "data=$data" "builds=$builds" "kept=$kept" "restore=$restore" "save=$save" \
          "key=$name-$(digest "$GITHUB_SHA" "$GITHUB_JOB" "$SHARD")" "prefix=$name-" >>"$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v5
      id: cache
      if: ${{ steps.folders.outputs.restore == 'true' }}
      with:
        path: ${{ steps.folders.outputs.kept }}
        key: ${{ steps.folders.outputs.key }}
        restore-keys: ${{ steps.folders.outputs.prefix }}

    - name: Add the library
      if: ${{ inputs.library != '' && inputs.merge == '' }}
      shell: bash
      env:
        COMMIT: ${{ inputs.library-commit }}
        LIBRARY: ${{ inputs.library }}
        JUDGE_CACHE_DIR: ${{ steps.folders.outputs.builds }}
        JUDGE_DATA_DIR: ${{ steps.folders.outputs.data }}
        JUDGE_WARM_UP: "0"
      run: |
        "$RUNNER_TEMP/judge/bin/judge" library add "--ref=$COMMIT" -- "$LIBRARY"

    # Before the submissions arrive, so that they have no part in the cases or sight of the seed.
    - name: Generate the hidden cases
      id: gen
      shell: bash
      env:
        DIRECTORY: ${{ inputs.directory }}
        GENERATE: ${{ inputs.generate }}
        JUDGE_DATA_DIR: ${{ steps.folders.outputs.data }}
        JUDGE_SEED: ${{ inputs.seed }}
        JUDGE_WARM_UP: "0"
        NO_SANDBOX: ${{ inputs.no-sandbox }}
      run: |
        [[ $GENERATE != false || -n $JUDGE_SEED ]] || exit 0
        if [[ -z $JUDGE_SEED ]]; then
          echo "::error::The seed is empty. Set the secret; a fork's pull_request run gets none."
          exit 2
        fi
        # Nothing that has seen the seed may be saved.
        export JUDGE_CACHE_DIR=$RUNNER_TEMP/judge/generating
        flags=()
        [[ $NO_SANDBOX != true ]] || flags+=(--no-sandbox)
        started=$(mktemp -p "$RUNNER_TEMP")
        # The next step then refuses the solutions of each problem that got no new cases.
        "$RUNNER_TEMP/judge/bin/judge" -C "$DIRECTORY" gen "${flags[@]}" ||
          printf '%s\n' "failed=$?" "started=$started" >>"$GITHUB_OUTPUT"

    - name: Judge
      shell: bash
      env:
        ANNOTATE: ${{ inputs.annotate }}
        CHANGED: ${{ inputs.changed }}
        CSV: ${{ inputs.csv }}
        DIRECTORY: ${{ inputs.directory }}
        GEN_FAILED: ${{ steps.gen.outputs.failed }}
        GEN_STARTED: ${{ steps.gen.outputs.started }}
        HTML: ${{ inputs.html }}
        IGNORE: ${{ inputs.ignore }}
        JSON: ${{ inputs.json }}
        JUNIT: ${{ inputs.junit }}
        MARKDOWN: ${{ inputs.markdown }}
        MERGE: ${{ inputs.merge }}
        NO_SANDBOX: ${{ inputs.no-sandbox }}
        PATHS: ${{ inputs.paths }}
        PULL_BASE: ${{ github.event.pull_request.base.sha }}
        PULL_HEAD: ${{ github.event.pull_request.head.sha }}
        PULL_STATE: ${{ github.event.pull_request.state }}
        REVEAL: ${{ inputs.reveal }}
        SHARD: ${{ inputs.shard }}
        SOLUTIONS_FROM: ${{ inputs.solutions-from }}
        JUDGE_CACHE_DIR: ${{ steps.folders.outputs.builds }}
        JUDGE_DATA_DIR: ${{ steps.folders.outputs.data }}
        JUDGE_WARM_UP: "0"
      run: |
        judge=("$RUNNER_TEMP/judge/bin/judge" -C "$DIRECTORY")
        flags=()
        [[ -z $JSON ]] || flags+=("--json=$JSON")
        [[ -z $JUNIT ]] || flags+=("--junit=$JUNIT")
        [[ -z $HTML ]] || flags+=("--html=$HTML")
        [[ -z $CSV ]] || flags+=("--csv=$CSV")
        [[ -z $MARKDOWN ]] || flags+=("--markdown=$MARKDOWN")
        [[ $ANNOTATE != false ]] || flags+=(--no-github)
        [[ -z $MERGE ]] || exec "${judge[@]}" report "${flags[@]}" -- "$MERGE"

        [[ -z $CHANGED ]] || flags+=("--changed=$CHANGED")
        [[ -z $SHARD ]] || flags+=("--shard=$SHARD")
        [[ $REVEAL != true ]] || flags+=(--reveal)
        [[ $NO_SANDBOX != true ]] || flags+=(--no-sandbox)
        [[ -z $GEN_FAILED ]] || flags+=("--gen-exit=$GEN_FAILED" "--gen-started=$GEN_STARTED")
        if [[ $PULL_STATE == open ]]; then
          flags+=("--base=$PULL_BASE" "--head=$PULL_HEAD" "--event-commit=$GITHUB_SHA")
        fi
        flags+=("--paths=$PATHS" "--ignore=$IGNORE" "--solutions-from=$SOLUTIONS_FROM")
        "${judge[@]}" action "${flags[@]}"

    # Also after a solution has failed.
    - uses: actions/cache/save@v5
      if: ${{ !cancelled() && steps.folders.outputs.save == 'true' && steps.cache.outputs.cache-hit != 'true' }}
      with:
        path: ${{ steps.folders.outputs.kept }}
        key: ${{ steps.folders.outputs.key }}
