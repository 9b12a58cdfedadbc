#include "ui/export/class_set.h"

#include "core/scene/schema/variants.h"
#include "core/view/drawing/numbers.h"
#include "core/view/stage/stage_picture.h"
#include "ui/export/paper_writer.h"
#include "ui/player/player.h"
#include "ui/player/qt_types.h"

#include <mutex>

namespace impetus::ui {
namespace {

ClassSet::Sheet pupilsSheetOf(const Homework& homework) {
    const Theme theme = stageThemeOnPaper(homework.scene.view.figure);
    const StageOptions options = pupilsStageOf(homework.scene);
    const Vec2 size = snugSizeOf(homework.results, options, {660, 190}, theme) + Vec2{0, 20};
    ClassSet::Sheet sheet{homework, pictureOf({homework.results, options}, {{}, size}, theme, 0, true), size};
    sheet.homework.results = nullptr;
    return sheet;
}

class ClassSetWriter : PaperWriter {
public:
    /// It begins a part of the set, with that name and page numbers of its own.
    ClassSetWriter(const Pad& pad, const Scene& scene, const std::string& name)
        : PaperWriter(pad, scene.view.figure, joined({scene.title, name}, " · ")), m_scene(scene), m_name(name) {}

    void writeSheet(const ClassSet::Sheet& sheet) {
        const Homework& homework = sheet.homework;
        addNameLine(m_name);
        addText(m_scene.title, m_theme.font(24, true), 4);
        if (!homework.ownNumbers.empty()) {
            addHeading(say("Your numbers"), 20);
            addValues(homework.ownNumbers);
        }
        addHeading(say("Given"), 40);
        addValues(homework.givens);
        m_flow.skip(4);
        addText(homework.laws, m_theme.font(12), 0);
        addHeading(say("At the start"), sheet.sizeOfStart.y);
        const Rect box = Rect::about(fromQt(m_flow.take(sheet.sizeOfStart.y)).centre(), sheet.sizeOfStart);
        play(m_flow.painter(), Drawing{{Drawing::Group{sheet.start.items, box.topLeft()}}});
        addHeading(say("Tasks"), 80);
        // The page's spare room is for working. A question may take three lines.
        addTasks(m_scene, std::clamp(m_flow.roomLeft() / static_cast<double>(m_scene.tasks.size()) - 92, 10.0, 200.0));
    }

    void writeKey(const ClassSet& set) {
        addText(joined({m_name, m_scene.title}, ": "), m_theme.font(24, true), 8);
        for (std::size_t i = 0; i < m_scene.tasks.size(); ++i) {
            const Task& task = m_scene.tasks[i];
            addText(say("{number}. {question} (within {share}%)", i + 1, questionOf(m_scene, task),
                        readableNumber(100 * task.tolerance)),
                    m_theme.font(12), 2);
        }
        constexpr std::size_t mostColumns = 5;
        for (std::size_t first = 0; first < m_scene.tasks.size(); first += mostColumns) {
            m_flow.skip(8);
            addAnswers(set, first, std::min(first + mostColumns, m_scene.tasks.size()));
        }
        m_flow.skip(8);
        for (const std::string& remark : set.remarks) {
            addText(remark, m_theme.font(11), 2);
        }
    }

private:
    /// With each sheet's own numbers, as many as there is room for.
    void addAnswers(const ClassSet& set, std::size_t first, std::size_t end) {
        const std::size_t numbers = std::min(set.sheets.front().homework.ownNumbers.size(), 7 - (end - first));
        std::vector<Words> rows{{say("Variant")}};
        for (std::size_t i = 0; i < numbers; ++i) {
            rows.front().push_back(set.sheets.front().homework.ownNumbers[i].first);
        }
        for (std::size_t task = first; task < end; ++task) {
            rows.front().push_back(say("Task {number}", task + 1));
        }
        for (const ClassSet::Sheet& sheet : set.sheets) {
            const Homework& homework = sheet.homework;
            Words& row = rows.emplace_back(1, std::to_string(homework.variant));
            for (std::size_t i = 0; i < numbers; ++i) {
                row.push_back(homework.ownNumbers[i].second);
            }
            for (std::size_t task = first; task < end; ++task) {
                row.push_back(AnswerUnit(m_scene, m_scene.tasks[task]).amount(homework.answers[task].value));
            }
        }
        // Each page has the headings.
        for (auto next = rows.begin() + 1; next != rows.end();) {
            m_flow.require(150);
            const auto count = std::min(rows.end() - next, static_cast<std::ptrdiff_t>(m_flow.roomLeft() / 21) - 3);
            std::vector<Words> part{rows.front()};
            part.insert(part.end(), next, next + count);
            addTable(part, true);
            next += count;
        }
    }

    const Scene& m_scene;
    std::string m_name;
};

void writeSet(const PaperWriter::Pad& pad, const ClassSet& set, std::size_t sheets) {
    for (const ClassSet::Sheet& sheet : std::span(set.sheets).first(sheets)) {
        if (&sheet != &set.sheets.front()) {
            pad.turnPage();
        }
        ClassSetWriter(pad, sheet.homework.scene, say("Variant {number}", sheet.homework.variant)).writeSheet(sheet);
    }
    if (set.hasKey) {
        pad.turnPage();
        // Translators: the teacher's list of answers.
        ClassSetWriter(pad, set.sheets.front().homework.scene, say("Answer key")).writeKey(set);
    }
}

} // namespace

ClassSet classSetOf(const Scene& scene, int first, int count, const StopToken& stop,
                    const std::function<void(double)>& onProgress) {
    if (scene.tasks.empty()) {
        throw InputError(say("This scene has no tasks. In the window, add one under Lesson > Homework."));
    }
    ClassSet set;
    std::mutex mutex;
    const auto take = [&](const Homework& homework) {
        ClassSet::Sheet sheet = pupilsSheetOf(homework);
        const std::scoped_lock lock(mutex);
        set.sheets.push_back(std::move(sheet));
    };
    const LeftOut leftOut = forEachVariant(scene, first, count, take, stop, onProgress);
    std::ranges::sort(set.sheets, {}, [](const ClassSet::Sheet& sheet) { return sheet.homework.variant; });
    set.remarks = sentencesOn(leftOut);
    if (const double different = variantCount(scene); different < static_cast<double>(count + std::ssize(leftOut))) {
        set.remarks.push_back(different == 1
                                  ? say("No number is drawn at random, so all the sheets are alike.")
                                  : say("There are only {number} different variants, so they repeat.", different));
    }
    return set;
}

ClassSet worksheetOf(const Homework& homework) {
    return {.sheets = {pupilsSheetOf(homework)}, .hasKey = false};
}

QByteArray classSetPdf(const ClassSet& set) {
    return pdfOf(set.sheets.front().homework.scene.title, set.paper,
                 [&](const PaperWriter::Pad& pad) { writeSet(pad, set, set.sheets.size()); });
}

QImage classSetPreview(const ClassSet& set, QSize most) {
    return previewOf(set.paper, most, [&](const PaperWriter::Pad& pad) { writeSet(pad, set, 1); });
}

} // namespace impetus::ui
