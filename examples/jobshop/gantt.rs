//! A schedule as an SVG Gantt chart: a row for each machine, a colour for each job.

use crate::shop::Shop;
use search_support::svg::{self, Element, View};

const LEFT: f64 = 90.0;
const TOP: f64 = 40.0;
const CHART_WIDTH: f64 = 800.0;
const ROW: f64 = 32.0;
/// Hues this far apart never come close to repeating.
const GOLDEN_ANGLE: usize = 137;

/// Where times and machines lie on the page.
struct Axes {
    makespan: i64,
    machines: usize,
}

impl Axes {
    fn x(&self, time: i64) -> f64 {
        let exact = LEFT + CHART_WIDTH * time as f64 / self.makespan.max(1) as f64;
        (exact * 10.0).round() / 10.0
    }

    fn y(&self, machine: usize) -> f64 {
        TOP + ROW * machine as f64
    }

    fn bottom(&self) -> f64 {
        self.y(self.machines)
    }

    /// A line and a number at each of up to a dozen round times.
    fn ticks(&self) -> impl Iterator<Item = Element> {
        let mut round_steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i64.pow(power)));
        let step = round_steps.find(|step| self.makespan / step <= 12).unwrap_or(self.makespan);
        (0..=self.makespan / step).map(move |tick| tick * step).flat_map(|time| {
            let line = svg::path(format_args!("M{} {TOP}V{}", self.x(time), self.bottom())).attr("stroke", "#ddd");
            [line, svg::text(self.x(time), self.bottom() + 18.0, time)]
        })
    }

    /// An operation's bar, with its job's number if there is room.
    fn bar(&self, job: usize, machine: usize, start: i64, end: i64) -> impl Iterator<Item = Element> + use<> {
        let (left, top, length) = (self.x(start), self.y(machine) + 4.0, self.x(end) - self.x(start));
        let bar = svg::rect(left, top, format_args!("{length:.1}"), 24)
            .attr("fill", format_args!("hsl({},65%,75%)", job * GOLDEN_ANGLE % 360))
            .attr("stroke", "#444")
            .child(svg::title(format_args!("job {job}: {start} to {end}")));
        let number = (length >= 16.0).then(|| svg::text(format_args!("{:.1}", left + length / 2.0), top + 17.0, job));
        std::iter::once(bar).chain(number)
    }
}

pub fn draw(shop: &Shop, starts: &[Vec<i64>], makespan: i64) -> String {
    let axes = Axes { makespan, machines: shop.machines };
    let (width, height) = (LEFT + CHART_WIDTH + 30.0, axes.bottom() + 30.0);
    let label = |x: f64, y: f64, text: String| svg::text(x, y, text).attr("text-anchor", "start");
    let mut chart = svg::document(View::of_size(width, height))
        .attr("font-family", "sans-serif")
        .attr("font-size", 13)
        .attr("text-anchor", "middle")
        .child(svg::rect(0, 0, width, height).attr("fill", "white"))
        .child(label(LEFT, 24.0, format!("Makespan {makespan}. Each bar shows its job.")))
        .children(axes.ticks())
        .children((0..shop.machines).map(|machine| label(8.0, axes.y(machine) + 21.0, format!("machine {machine}"))));
    for (number, (job, starts)) in (1..).zip(shop.jobs.iter().zip(starts)) {
        for (operation, &start) in job.iter().zip(starts) {
            chart = chart.children(axes.bar(number, operation.machine, start, start + i64::from(operation.duration)));
        }
    }
    chart.finish()
}
