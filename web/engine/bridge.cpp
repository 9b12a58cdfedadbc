// Where the engine meets web/page/worker.ts: one request in, and one reply out.

#include "core/analysis/csv/csv.h"
#include "core/analysis/runs/physics_view.h"
#include "core/base/text/catalogue.h"
#include "core/scene/json/scene_reader.h"
#include "core/view/drawing/remembered.h"
#include "core/view/drawing/typeset.h"
#include "web/engine/presenter.h"

extern "C" {
/// Fills in the width, the font's ascent and descent, and those of the ink.
void hostMeasure(const char* text, std::size_t textSize, const char* font, std::size_t fontSize, double* measures);
/// A piece of a file.
void hostWrite(const char* bytes, std::size_t size);
void hostReply(const char* json, std::size_t size, const float* tape, std::size_t count);
}

namespace impetus::web {
namespace {

struct BrowserTypeface : Typeface {
    static std::array<double, 5> measuresOf(std::string_view text, const Font& font) {
        return remembered(text, font, [&] {
            const std::string css = web::cssOf(font);
            std::array<double, 5> measures{};
            hostMeasure(text.data(), text.size(), css.data(), css.size(), measures.data());
            return measures;
        });
    }

    double widthOf(std::string_view text, const Font& font) const override { return measuresOf(text, font)[0]; }
    TextHeight heightOf(const Font& font) const override {
        const std::array measures = measuresOf("x", font);
        return {measures[1], measures[2]};
    }
    TextHeight inkOf(std::string_view text, const Font& font) const override {
        const std::array measures = measuresOf(text, font);
        return {measures[3], measures[4]};
    }
};

/// The same bytes as `impetus run` writes.
void writeRows(const Scene& scene, long long every) {
    const RunRequest request{RunTable(scene), {.every = every}, {true}};
    const auto write = [](const RunTexts& texts) { hostWrite(texts.front().data(), texts.front().size()); };
    write(headersOf(request.table));
    for (std::size_t lane = 0; lane < scene.lanes.size(); ++lane) {
        const auto model = std::make_shared<const Model>(scene, lane);
        writeLaneCsv(model, lane, request, model->scene().duration, write, [](double /*time*/) {}, {});
    }
}

void typesetAll(const Json& formulas, Reply& reply) {
    reply.json["formulas"] = Json::array();
    for (const Json& formula : formulas) {
        const Typeset set(formula.at("tex"), {.pixels = formula.at("pixels"), .bold = formula.at("isBold")});
        const Drawing drawing = set.drawn({1, set.ascent() + 1}, formula.at("colour").get<std::uint32_t>());
        reply.json["formulas"].push_back({{"size", jsonOf({set.width() + 3, set.ascent() + set.descent() + 2})},
                                          {"ascent", set.ascent() + 1},
                                          {"drawing", reply.record(drawing)}});
    }
}

void answer(const Json& request, Reply& reply) {
    static std::optional<Presenter> presenter;
    const std::string ask = request.at("ask");
    if (ask == "open") {
        typeface() = std::make_unique<BrowserTypeface>();
        if (const std::string po = request.at("catalogue"); !po.empty()) {
            setLanguage(Catalogue(po));
        }
        presenter.emplace(readScene(request.at("scene").get<std::string>()));
    } else if (ask == "frame") {
        presenter.value().frame(request, reply);
    } else if (ask == "state") {
        reply.json["state"] = presenter.value().state().dump();
    } else if (ask == "carryOn") {
        presenter.value().carryOn(Json::parse(request.at("state").get<std::string>()));
    } else if (ask == "finish") {
        presenter.value().finish();
    } else if (ask == "picture") {
        const int chart = request.at("chart");
        presenter.value().picture(chart < 0 ? std::nullopt : std::optional<std::size_t>(chart), reply);
    } else if (ask == "rows") {
        writeRows(shownScene(presenter.value().scene()), request.at("every"));
    } else {
        typesetAll(request.at("formulas"), reply);
    }
}

std::string inbox;

} // namespace

/// Where the next request is to be put.
extern "C" char* engineInbox(std::size_t size) {
    inbox.resize(size);
    return inbox.data();
}

extern "C" void engineAnswer() {
    Reply reply;
    try {
        answer(Json::parse(inbox), reply);
    } catch (const std::bad_alloc&) {
        reply = {{{"failure", say("There is not enough memory.")}}};
    } catch (const std::exception& error) {
        reply = {{{"failure", error.what()}}};
    }
    const std::string text = reply.json.dump(-1, ' ', false, Json::error_handler_t::replace);
    hostReply(text.data(), text.size(), reply.tape.data(), reply.tape.size());
}

} // namespace impetus::web
