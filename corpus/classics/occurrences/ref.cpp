// Model-written.
#include <bits/stdc++.h>
using namespace std;

int main() {
    string text, word;
    cin >> text >> word;
    int n = text.size(), m = word.size();
    vector<int> border(m);
    for (int i = 1, k = 0; i < m; i++) {
        while (k > 0 && word[i] != word[k]) k = border[k - 1];
        if (word[i] == word[k]) k++;
        border[i] = k;
    }
    int count = 0;
    for (int i = 0, j = 0; i < n; i++) {
        while (j > 0 && text[i] != word[j]) j = border[j - 1];
        if (text[i] == word[j]) j++;
        if (j == m) {
            count++;
            j = border[m - 1];
        }
    }
    cout << count << "\n";
}
