// Model-written.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    while (scanf("%d", &n) == 1 && n != 0) {
        vector<int> h(n), left(n), right(n);
        for (int &height : h) scanf("%d", &height);
        for (int i = 0; i < n; i++) {
            left[i] = i - 1;
            while (left[i] >= 0 && h[left[i]] >= h[i]) left[i] = left[left[i]];
        }
        long long best = 0;
        for (int i = n - 1; i >= 0; i--) {
            right[i] = i + 1;
            while (right[i] < n && h[right[i]] >= h[i]) right[i] = right[right[i]];
            long long area = (long long) h[i] * (right[i] - left[i] - 1);
            best = max(best, area);
        }
        printf("%lld\n", best);
    }
}
