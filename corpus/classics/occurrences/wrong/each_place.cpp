// Model-written.
#include <bits/stdc++.h>
using namespace std;

int main() {
    string text, word;
    cin >> text >> word;
    int count = 0;
    for (size_t i = 0; i + word.size() <= text.size(); i++) {
        size_t j = 0;
        while (j < word.size() && text[i + j] == word[j]) j++;
        if (j == word.size()) count++;
    }
    cout << count << "\n";
}
