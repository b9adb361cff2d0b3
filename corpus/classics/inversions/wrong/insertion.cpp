// Model-written.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    scanf("%d", &n);
    vector<int> p(n);
    long long swaps = 0;
    for (int i = 0; i < n; i++) {
        scanf("%d", &p[i]);
        for (int j = i; j > 0 && p[j - 1] > p[j]; j--, swaps++) swap(p[j - 1], p[j]);
    }
    cout << swaps << "\n";
}
