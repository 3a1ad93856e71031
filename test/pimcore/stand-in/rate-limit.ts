/** A sliding window over the accepted requests. Each call spends one, and gives the headers that say what is left. */
export function rateLimiter() {
  const accepted = [];
  return ({ requests, seconds }) => {
    const now = Date.now();
    while (accepted[0] <= now - seconds * 1000) accepted.shift();
    const isAccepted = accepted.length < requests;
    if (isAccepted) accepted.push(now);
    const remaining = Math.max(0, requests - accepted.length);
    const nextFree = remaining > 0 ? now : accepted[accepted.length - requests] + seconds * 1000;
    const headers = {
      'x-ratelimit-limit': requests,
      'x-ratelimit-remaining': remaining,
      // Rounded down as in Pimcore, so the second that it names can be too early.
      'x-ratelimit-reset': Math.floor(nextFree / 1000),
    };
    return { isAccepted, headers };
  };
}
