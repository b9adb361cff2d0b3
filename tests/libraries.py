"""Small libraries of our own, in testcase.ac's layout."""

import json
import subprocess

from judge.library import changing
from judge.library.store import Libraries
from tests.support import write

#: It stands where testlib does, and has the few calls that the programs here make.
HEADER = r"""#pragma once
#include <cstdio>
#include <cstdlib>
enum TResult { _ok, _wa, _pe, _fail };
inline void quitf(TResult result, const char* why) { fputs(why, stderr); exit(result); }
struct Random {
    unsigned long long state;
    int next(int low, int high) {
        state = state * 6364136223846793005ULL + 1442695040888963407ULL;
        return low + (state >> 33) % (high - low + 1);
    }
};
struct InStream {
    FILE* file;
    TResult fault;
    int readInt(int low = -2000000000, int high = 2000000000, const char* = "") {
        int value;
        if (fscanf(file, "%d", &value) != 1 || value < low || value > high)
            quitf(fault, "expected a number in range");
        return value;
    }
    void readSpace() { if (fgetc(file) != ' ') quitf(fault, "expected a space"); }
    void readEoln() { if (fgetc(file) != '\n') quitf(fault, "expected a line end"); }
    void readEof() { if (fgetc(file) != EOF) quitf(fault, "expected the end"); }
};
static Random rnd;
static InStream inf, ouf, ans;
inline void registerGen(int, char** argv, int) {
    for (char* at = argv[1]; *at; at++) rnd.state = rnd.state * 131 + *at;
}
inline void registerValidation(int = 0, char** = nullptr) { inf = {stdin, _fail}; }
inline void registerTestlibCmd(int, char** argv) {
    inf = {fopen(argv[1], "r"), _fail};
    ouf = {fopen(argv[2], "r"), _wa};
    ans = {fopen(argv[3], "r"), _fail};
}
"""
#: A problem's files, unless a test gives others. It is to add two numbers.
ADDING = {
    "correct.py": "print(sum(map(int, input().split())))\n",
    "generator.py": "import random, sys\nrandom.seed(sys.argv[1])\n"
    "print(random.randint(1, 1000), random.randint(1, 1000))\n",
    "sample_1.in": "1 2\n",
    "sample_1.out": "3\n",
}
RIGHT, WRONG = ADDING["correct.py"], "print(0)\n"
#: Three inputs keep a test quick.
FEW = ADDING | {"generator.py": "import sys\nprint(int(sys.argv[1]) % 3 + 1, 10)\n"}


class LibraryFolder:
    """A library's source. Use it with the fixture `data_folder`, as the fixture `library` does."""

    def __init__(self, root):
        self.root = root
        self.write("third_party/testlib/testlib.h", HEADER)

    def write(self, name, content):
        return write(self.root / name, content)

    def problem(self, id, title="A+B", files=None, **metadata):
        """Writes a problem, and gives its folder. `metadata` has keys such as timeLimitMs."""
        usual = {"title": title, "externalLink": f"https://judge.example/{id}"}
        usual |= {"timeLimitMs": 2000, "memoryLimitMb": 256}
        values = (usual | metadata).items()
        lines = (f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in values)
        self.write(f"testcase/{id}/metadata.yaml", "".join(lines))
        for name, content in (ADDING if files is None else files).items():
            self.write(f"testcase/{id}/{name}", content)
        return self.root / "testcase" / id

    def add(self, name=None):
        """Stores it, or stores it anew, without building anything. Gives all the libraries."""
        with changing.changing(print):
            changing.put(name or self.root.name, changing.Address(str(self.root)), lambda *_: None)
        return Libraries()

    def git(self, *words):
        command = ["git", "-c", "user.name=T", "-c", "user.email=t@judge.example", *words]
        done = subprocess.run(command, cwd=self.root, capture_output=True, text=True, check=True)
        return done.stdout.strip()

    def commit(self):
        """Commits all its files, and gives the commit's id. Its URL is `root.as_uri()`."""
        self.git("init", "-q")
        self.git("add", "-A")
        self.git("commit", "-q", "-m", "Add problems")
        return self.git("rev-parse", "HEAD")
