const KEPT_SECONDS = 15 * 60;
/** A browser lets a hidden tab ask once a minute. A longer silence is a gap. */
const GAP_SECONDS = 90;

/** Remembers a feed's recent answers, for charts. A sample with no data is a gap. */
export class History {
  samples = [];

  constructor(feed) {
    this.feed = feed;
    feed.watch(() => this.#note(Date.now() / 1000, feed.error ? null : feed.data));
  }

  #note(time, data) {
    const last = this.samples.at(-1);
    if (last && time - last.time > GAP_SECONDS) {
      this.samples.push({ time: last.time + 1, data: null });
    }
    this.samples = [...this.samples.filter(sample => sample.time > time - KEPT_SECONDS && sample.time < time), { time, data }];
  }
}
