#include "ui/export/handout.h"

#include "core/view/drawing/typeset.h"
#include "core/view/sheets/coefficient_table.h"
#include "core/view/sheets/fact_list.h"
#include "core/view/sheets/givens.h"
#include "core/view/sheets/sheet.h"
#include "core/view/stage/stage_picture.h"
#include "ui/export/page_flow.h"
#include "ui/export/picture_file.h"
#include "ui/player/player.h"
#include "ui/text/notes_document.h"
#include "ui/theme/plain_text.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QTextTable>
#include <QtMath>

namespace impetus::ui {
namespace {

/// Lets a very long word wrap, so that it cannot push a table off the page.
QString breakable(const QString& text) {
    static const QRegularExpression longRun(R"((\S{18})(?=\S))");
    return text.left(200).replace(longRun, QStringLiteral("\\1\u200B"));
}

/// Its words go through `treat`.
void insertLabel(QTextCursor cursor, std::string_view label, const QTextCharFormat& format,
                 const std::function<QString(const QString&)>& treat = std::identity()) {
    for (const auto& [part, isMaths] : partsOf(label)) {
        isMaths ? NotesDocument::insertFormula(cursor, fromUtf8(part), format)
                : cursor.insertText(treat(fromUtf8(part)), format);
    }
}

/// Paper is white, and has room for type of a reading size at most.
FigureStyle onPaper(FigureStyle style) {
    style.theme = FigureStyle().theme;
    if (style.fontSize) {
        style.fontSize = std::min(*style.fontSize, 12.0);
    }
    return style;
}

/// Sizes are in pixels at 96 to the inch, so 13.5 is ten points.
class HandoutWriter {
public:
    HandoutWriter(const Handout& handout, QPainter& painter, QSizeF page, std::function<void()> turnPage)
        : m_handout(handout), m_scene(handout.results->scene), m_style(onPaper(m_scene.view.figure)),
          m_theme(themeOf(m_style, 1).kind),
          m_flow(painter, page, std::move(turnPage), fromUtf8(onOneLine(m_scene.title))) {
        m_theme.face.family = m_style.typeface;
    }

    void write() {
        addOpening();
        addGivens();
        addCoefficients();
        addStage();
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
    void addText(const std::string& text, const Font& font, double spaceAfter) {
        if (!text.empty()) {
            NotesDocument document;
            document.setDefaultFont(toQt(font));
            insertLabel(QTextCursor(&document), text, {});
            m_flow.add(document);
            m_flow.skip(spaceAfter);
        }
    }

    /// It stays on one page with what follows.
    void addHeading(const std::string& text, double heightOfWhatFollows) {
        m_flow.skip(10);
        m_flow.require(26 + heightOfWhatFollows);
        const Rect box = fromQt(m_flow.take(26));
        play(m_flow.painter(), Caption{text, box, m_theme.font(14, true), m_theme.accent, Align::Start, Align::Start});
        rule(box.left(), box.right(), box.bottom() - 6);
    }

    void rule(double left, double right, double y) {
        play(m_flow.painter(), Drawing{{Drawing::Path{{{left, y}, {right, y}}, {m_theme.border, 0.8}}}});
    }

    void addOpening() {
        if (m_handout.worksheet) {
            const Rect box = fromQt(m_flow.take(24)).adjusted(0.55 * m_flow.width(), 0, 0, -6);
            play(m_flow.painter(),
                 Caption{say("Name"), box, m_theme.font(12), m_theme.mutedText, Align::Start, Align::Start});
            rule(box.left(), box.right(), box.bottom());
        }
        addText(m_scene.title, m_theme.font(24, true), 4);
        addText(m_scene.question, m_theme.font(16), 2);
    }

    void addTable(const std::vector<Words>& rows, bool headed) {
        NotesDocument document;
        document.setDefaultFont(toQt(m_theme.font(rows.front().size() > 5 ? 10 : 12)));
        QTextOption wrapping;
        wrapping.setWrapMode(QTextOption::WordWrap);
        document.setDefaultTextOption(wrapping);
        QTextTableFormat format;
        format.setBorder(0);
        format.setCellSpacing(0);
        format.setCellPadding(headed ? 3 : 1.5);
        format.setWidth(QTextLength(QTextLength::PercentageLength, 100));
        QTextTable* table = QTextCursor(&document).insertTable(static_cast<int>(rows.size()),
                                                               static_cast<int>(rows.front().size()), format);
        for (int row = 0; row < table->rows(); ++row) {
            for (int column = 0; column < std::ssize(rows[row]); ++column) {
                QTextTableCell cell = table->cellAt(row, column);
                QTextCharFormat text;
                text.setFontWeight(headed && row == 0 ? QFont::Bold : QFont::Normal);
                text.setForeground(toQt(!headed && column % 2 == 0 ? m_theme.mutedText : m_theme.text));
                insertLabel(cell.lastCursorPosition(), rows[row][column], text, breakable);
                QTextCharFormat shade = cell.format();
                shade.setProperty(QTextFormat::TableCellRightPadding, headed ? 3.0 : 10.0);
                shade.setBackground(toQt(headed && row % 2 == 0 ? m_theme.window : m_theme.surface));
                cell.setFormat(shade);
            }
        }
        m_flow.add(document);
    }

    /// What all the lanes share, two abreast, and then a column for each lane of what differs.
    void addGivens() {
        std::vector<Words> shared;
        std::vector<Words> byLane{{std::string()}};
        for (const LaneResult& lane : m_handout.results->lanes) {
            byLane.front().push_back(lane.label);
        }
        Words laws;
        // A formula cannot wrap, and a description is long: each of those has a whole row.
        std::vector<Words> wide;
        for (const Given& given : givensNotFitted(m_scene, encountersOf(*m_handout.results))) {
            const bool isWide =
                std::ranges::any_of(given.values, [](const std::string& value) { return characterCount(value) > 44; });
            if (std::ranges::count(given.values, given.values.front()) == std::ssize(given.values)) {
                (isWide ? wide : shared).push_back({given.name, given.values.front()});
            } else if (isWide) {
                for (std::size_t lane = 0; lane < given.values.size(); ++lane) {
                    wide.push_back({joined({given.name, byLane.front()[lane + 1]}, ", "), given.values[lane]});
                }
            } else {
                std::ranges::replace_copy(given.values, std::back_inserter(byLane.emplace_back(1, given.name)), "",
                                          std::string("–"));
            }
            if (std::ranges::count(laws, given.law) == 0) {
                laws.push_back(given.law);
            }
        }
        std::vector<Words> rows((shared.size() + 1) / 2);
        for (std::size_t i = 0; i < shared.size(); ++i) {
            std::ranges::copy(shared[i], std::back_inserter(rows[i % rows.size()]));
        }
        addHeading(say("Given"), 40);
        if (!rows.empty()) {
            addTable(rows, false);
        }
        if (!wide.empty()) {
            addTable(wide, false);
        }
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
        Theme theme(m_theme.kind, 0.85);
        theme.face = m_theme.face;
        const Vec2 most{m_flow.width(), m_handout.worksheet ? 190.0 : 250.0};
        const Vec2 size = snugSizeOf(m_handout.results, options, most, theme) + Vec2{0, 20};
        addHeading(m_handout.worksheet ? say("At the start") : say("The motion"), size.y);
        const Rect box = Rect::about(fromQt(m_flow.take(size.y)).centre(), size);
        play(m_flow.painter(), m_handout.worksheet ? pictureOf({m_handout.results, options}, box, theme, 0, true)
                                                   : strobeOf(m_handout.results, options, box, theme));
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
    FigureStyle m_style;
    Theme m_theme;
    PageFlow m_flow;
};

} // namespace

QByteArray handoutPdf(const Handout& handout) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter pdf(&buffer);
    preparePdf(pdf, QString::fromStdString(handout.results->scene.title), QPageSize(handout.paper));
    {
        QPainter painter(&pdf);
        HandoutWriter(handout, painter, QSizeF(pdf.width(), pdf.height()), [&pdf] { pdf.newPage(); }).write();
    }
    return buffer.data();
}

QImage handoutPreview(const Handout& handout, QSize most) {
    const QSizeF page = QPageSize(handout.paper).sizePixels(pixelsPerInch);
    const Vec2 both{2 * page.width() + 16, page.height()};
    const double density = std::min(most.width() / both.x, most.height() / both.y);
    int pages = 1;
    const QImage image = paintedImage({both, density}, [&](QPainter& painter) {
        painter.fillRect(QRectF(0, 0, both.x, both.y), Qt::lightGray);
        painter.fillRect(QRectF({}, page), Qt::white);
        HandoutWriter(handout, painter, page, [&] {
            ++pages;
            painter.translate(both.x - page.width(), 0);
            painter.fillRect(QRectF({}, page), Qt::white);
        }).write();
    });
    return pages > 1 ? image : image.copy(0, 0, qFloor(density * page.width()), image.height());
}

} // namespace impetus::ui
