#include "ui/export/handout.h"

#include "core/view/drawing/typeset.h"
#include "core/view/homework/homework.h"
#include "core/view/sheets/coefficient_table.h"
#include "core/view/sheets/fact_list.h"
#include "core/view/sheets/givens.h"
#include "core/view/sheets/sheet.h"
#include "core/view/stage/stage_picture.h"
#include "ui/export/paper_writer.h"
#include "ui/player/player.h"
#include "ui/text/notes_document.h"
#include "ui/theme/plain_text.h"

#include <QtMath>

namespace impetus::ui {
namespace {

class HandoutWriter : PaperWriter {
public:
    HandoutWriter(const Handout& handout, const Pad& pad)
        : PaperWriter(pad, handout.results->scene.view.figure, handout.results->scene.title), m_handout(handout),
          m_scene(handout.results->scene) {}

    void write() {
        addOpening();
        addGivens();
        addCoefficients();
        addStage();
        addOwnTasks();
        addCharts();
        if (m_handout.worksheet) {
            addWritingLines();
        } else {
            addFit();
            addExplanation();
        }
        if (!m_handout.worksheet && !m_scene.view.physics && !m_handout.comparison.rows.empty()) {
            addComparison();
        }
    }

private:
    void addOpening() {
        if (m_handout.worksheet) {
            addNameLine();
        }
        addText(m_scene.title, m_theme.font(24, true), 4);
        addText(m_scene.question, m_theme.font(16), 2);
    }

    /// What all the lanes share, two abreast, and then a column for each lane of what differs.
    void addGivens() {
        NamedValues shared;
        std::vector<Words> byLane{{std::string()}};
        for (const LaneResult& lane : m_handout.results->lanes) {
            byLane.front().push_back(lane.label);
        }
        Words laws;

        for (const Given& given : givensNotFitted(m_scene, encountersOf(*m_handout.results))) {
            const bool isWide = std::ranges::any_of(given.values, needsWholeRow);
            if (std::ranges::count(given.values, given.values.front()) == std::ssize(given.values)) {
                shared.emplace_back(given.name, given.values.front());
            } else if (isWide) {
                for (std::size_t lane = 0; lane < given.values.size(); ++lane) {
                    shared.emplace_back(joined({given.name, byLane.front()[lane + 1]}, ", "), given.values[lane]);
                }
            } else {
                std::ranges::replace_copy(given.values, std::back_inserter(byLane.emplace_back(1, given.name)), "",
                                          std::string("–"));
            }
            if (std::ranges::count(laws, given.law) == 0) {
                laws.push_back(given.law);
            }
        }
        addHeading(say("Given"), 40);
        addValues(shared);
        if (byLane.size() > 1) {
            m_flow.skip(6);
            addTable(byLane, true);
        }
        m_flow.skip(4);
        addText(joined(laws), m_theme.font(12), 0);
    }

    void addCoefficients() {
        for (const LaneResult& lane : m_handout.results->lanes) {
            if (lane.model->lane().coefficients && !m_scene.view.physics) {
                const std::vector<Words> rows = coefficientTable(lane.model->lane());
                addHeading(say("The coefficients of {lane}", onOneLine(spelledOut(lane.label), 60)),
                           20 * static_cast<double>(rows.size()));
                addTable(rows, true);
            }
        }
    }

    void addStage() {
        StageOptions options = m_handout.stage;
        // The forces are for the pupil to find.
        options.freeBody = options.ghost = false;
        // The givens tell a few bodies apart by name.
        const std::size_t moving = m_handout.results->lanes.front().model->bodies().moving.size();
        options.names = moving > 1 && moving <= fewBodies;
        const Theme theme = stageThemeOnPaper(m_style);
        const Vec2 most{m_flow.width(), m_handout.worksheet ? 190.0 : 250.0};
        const Vec2 size = snugSizeOf(m_handout.results, options, most, theme) + Vec2{0, 20};
        addHeading(m_handout.worksheet ? say("At the start") : say("The motion"), size.y);
        const Rect box = Rect::about(fromQt(m_flow.take(size.y)).centre(), size);
        play(m_flow.painter(), m_handout.worksheet ? pictureOf({m_handout.results, options}, box, theme, 0, true)
                                                   : strobeOf(m_handout.results, options, box, theme));
    }

    /// A scene that is homework is nothing without them. A lesson's are for another day.
    void addOwnTasks() {
        if (m_handout.worksheet && isHomework(m_scene)) {
            addHeading(say("Tasks"), 80);
            addValues(ownNumbersOf(sceneOfTasks(m_scene)));
            addValues(parametersOfTasks(sceneOfTasks(m_scene)));
            m_flow.skip(6);
            addTasks(m_scene, 0);
        }
    }

    /// Up to three make one figure.
    void addCharts() {
        const Theme theme = themeOf(m_style, 0.88);
        // It gives up a quarter of its height, rather than begin a new page.
        const auto heightOf = [this](std::size_t count, double kept) {
            const double wanted = 130 + 75 * static_cast<double>(std::min<std::size_t>(count, 3));
            const double room = m_flow.roomLeft() - kept - (m_handout.worksheet ? 100 : 0);
            return room >= 0.75 * wanted ? std::min(wanted, room) : wanted;
        };
        addHeading(m_handout.worksheet ? say("Sketch what you expect") : say("Charts"),
                   heightOf(m_handout.figures.size(), 37));
        for (std::span rest(m_handout.figures); !rest.empty();) {
            const std::span<const Figure> some =
                rest.first(rest.size() == 4 ? 2 : std::min<std::size_t>(3, rest.size()));
            rest = rest.subspan(some.size());
            const Rect box = fromQt(m_flow.take(heightOf(some.size(), 0))).adjusted(0, 0, 0, -4);
            std::vector<Figure> figures(some.begin(), some.end());
            if (m_handout.worksheet) {
                std::ranges::for_each(figures, emptyOut);
            }
            play(m_flow.painter(), drawingOf(figures, boardOf(figures, m_style, box, theme)));
        }
    }

    /// Leaves its axes, as wide as the curves would make them, and any measurements.
    static void emptyOut(Figure& figure) {
        const Zoom extent = extentOf(figure);
        figure.x.range = figure.x.range.value_or(roundedRange(extent.x, figure.x.logarithmic, 9));
        figure.y.range = figure.y.range.value_or(roundedRange(extent.y, figure.y.logarithmic, 9));
        std::erase_if(figure.curves, [](const Curve& curve) { return !curve.isOfData(); });
        figure.layers.clear();
        figure.regions.clear();
        figure.dots.clear();
        figure.marks.clear();
        figure.slopes.clear();
        figure.note.clear();
    }

    void addWritingLines() {
        constexpr double spacing = 30;
        addHeading(say("Your answer, and why"), 2 * spacing);
        for (int line = 0; line < 10 && m_flow.roomLeft() >= spacing; ++line) {
            const Rect box = fromQt(m_flow.take(spacing));
            rule(box.left(), box.right(), box.bottom());
        }
    }

    void addFit() {
        if (!m_handout.fit) {
            return;
        }
        addHeading(say("Measurement and fit"), 110);
        addText(m_handout.fit->account, m_theme.font(12), 6);
        for (const ReportSection& section : m_handout.fit->sections) {
            std::vector<Words> rows{
                {section.heading.empty() ? say("Quantity") : section.heading, say("Value ± standard error")}};
            for (const auto& [name, value] : section.rows) {
                rows.push_back({name, value});
            }
            m_flow.require(22 * static_cast<double>(rows.size()));
            addTable(rows, true);
            m_flow.skip(3);
            for (const std::string& caution : section.cautions) {
                addText(caution, m_theme.font(11), 2);
            }
            m_flow.skip(6);
        }
        addText(m_handout.fit->verdict, m_theme.font(12, true), 2);
    }

    void addExplanation() {
        if (m_scene.notes.empty()) {
            return;
        }
        NotesDocument notes;
        notes.setDefaultFont(toQt(m_theme.font(13)));
        notes.setNotes(fromUtf8(m_scene.notes));
        addHeading(say("Explanation"), 80);
        m_flow.add(notes);
    }

    void addComparison() {
        const ComparisonTable& comparison = m_handout.comparison;
        // A column a lane and a row a figure, which fits the page.
        std::vector<Words> rows;
        for (std::size_t figure = 0; figure < comparison.headings.size(); ++figure) {
            rows.push_back({comparison.headings[figure]});
            for (const Words& lane : comparison.rows) {
                rows.back().push_back(lane[figure]);
            }
        }
        addHeading(say("The lanes compared"), 20 + 20 * static_cast<double>(rows.size()));
        addTable(rows, true);
        m_flow.skip(4);
        for (const std::string& note : comparison.notes) {
            addText(note, m_theme.font(11), 2);
        }
    }

    const Handout& m_handout;
    const Scene& m_scene;
};

} // namespace

QByteArray handoutPdf(const Handout& handout) {
    return pdfOf(handout.results->scene.title, handout.paper,
                 [&](const PaperWriter::Pad& pad) { HandoutWriter(handout, pad).write(); });
}

QImage handoutPreview(const Handout& handout, QSize most) {
    return previewOf(handout.paper, most, [&](const PaperWriter::Pad& pad) { HandoutWriter(handout, pad).write(); });
}

} // namespace impetus::ui
