// Model-written.
#include <bits/stdc++.h>
using namespace std;

int n;
vector<int> p;
long long inversions = 0;

void join(int low, int middle, int high) {
    vector<int> merged(high - low);
    int i = low, j = middle, k = 0;
    while (i < middle || j < high) {
        if (j == high || (i < middle && p[i] < p[j])) {
            merged[k++] = p[i++];
        } else {
            inversions += middle - i;
            merged[k++] = p[j++];
        }
    }
    copy(merged.begin(), merged.begin() + k, p.begin() + low);
}

int main() {
    scanf("%d", &n);
    p.resize(n);
    for (int &value : p) scanf("%d", &value);
    for (int width = 1; width < n; width *= 2)
        for (int low = 0; low + width < n; low += 2 * width)
            join(low, low + width, min(n, low + 2 * width));
    cout << inversions << "\n";
}
