#include "core/scene/schema/binding.h"
#include "core/scene/schema/key_lists.h"

namespace impetus::scene {
namespace {

using binding::member;

constexpr Range anyOnAxis{-1e300, 1e300};

bool isOfFormulas(const Scene& scene, std::size_t index) {
    return !scene.view.charts[index].y.empty();
}

bool isSweep(const Scene& scene, std::size_t index) {
    return !scene.view.charts[index].sweep.path.empty();
}

bool isOfOneRun(const Scene& scene, std::size_t index) {
    return isOfFormulas(scene, index) && !isSweep(scene, index);
}

/// A chart has either the keys of a sweep or those of one run, and a file leaves the others out.
Parameter varyKey(const Parameter& described) {
    Parameter parameter = member<&Chart::sweep, &Sweep::path>(described);
    parameter.set = [](Scene& scene, std::size_t index, const Value& value) {
        Chart& chart = scene.view.charts[index];
        const auto* path = std::get_if<std::string>(&value);
        if (path == nullptr || path->empty()) {
            chart.sweep = {};
        } else {
            chart.sweep.path = *path;
            chart.x = chart.when = {};
        }
    };
    return parameter;
}

} // namespace

// clang-format off
std::vector<Parameter> viewKeys() {
    return {
        member<&View::body>({.key = "body", .label = Phrase("Charted body"), .help = Phrase("If unset, the first that moves"),
            .kind = Kind::BodyName, .presence = Presence::Optional}),
        member<&View::follow>({.key = "follow", .label = Phrase("Follow"), .help = Phrase("The camera follows that body")}),
        member<&View::frame>({.key = "frame", .label = Phrase("Frame"), .help = Phrase("The stage and the charts show the motion as seen from this. If unset, from the ground."),
            .kind = Kind::BodyName, .presence = Presence::Optional}),
        member<&View::across>({.key = "across", .label = Phrase("Across"),
            .help = Phrase("The unknown along the stage's horizontal axis, or t"), .kind = Kind::Formula}),
        member<&View::up>({.key = "up", .label = Phrase("Up"), .help = Phrase("The unknown along its vertical axis"), .kind = Kind::Formula}),
        member<&View::overlay>({.key = "overlay", .label = Phrase("Overlay"), .help = Phrase("All lanes share one view")}),
        member<&View::freeBody>({.key = "free_body", .label = Phrase("Forces"),
            .help = Phrase("Shows that body's free-body diagram")}),
        member<&View::netForce>({.key = "net_force", .label = Phrase("Net force"),
            .help = Phrase("Adds the sum of the forces to the free-body diagram")}),
        member<&View::acceleration>({.key = "acceleration", .label = Phrase("Acceleration"), .help = Phrase("Shows arrows of acceleration")}),
        member<&View::components>({.key = "components", .label = Phrase("Components"), .help = Phrase("Resolves the forces, or without them the velocities, in two directions")}),
        member<&View::componentAngle>({.key = "component_angle", .label = Phrase("Resolve along"), .unit = "rad",
            .help = Phrase("If unset, along the surface that the body is on, or else along the level")}),
        member<&View::leverArms>({.key = "lever_arms", .label = Phrase("Lever arms"), .help = Phrase("Shows each force's lever arm, about the body's pin or its lowest contact")}),
        member<&View::motionDiagram>({.key = "motion_diagram", .label = Phrase("Motion diagram"), .help = Phrase("Leaves a faint copy of each body at equal times")}),
        member<&View::centreOfMass>({.key = "centre_of_mass", .label = Phrase("Centre of mass"), .help = Phrase("Marks that of the bodies that move, and its path")}),
        member<&View::sweptAreas>({.key = "swept_areas", .label = Phrase("Swept areas"), .help = Phrase("Shades what the line from the heaviest other body sweeps out in equal times")}),
        member<&View::energyBars>({.key = "energy_bars", .label = Phrase("Energy bars"),
            .help = Phrase("Shows where the energy is, as bars beside each lane")}),
        member<&View::allBodies>({.key = "all_bodies", .label = Phrase("All bodies"),
            .help = Phrase("Trails and charts show every body that moves, up to 8")}),
        member<&View::everyMethod>({.key = "every_method", .label = Phrase("Every method"),
            .help = Phrase("The charts of convergence and cost take every named method, and not only the lanes'")}),
        member<&View::patchSize>({.key = "patch_size", .label = Phrase("Patch size"),
            .help = Phrase("The radius of a patch of starts, as a share of the motion's own"), .range = {1e-6, 1}}),
        member<&View::physics>({.key = "physics", .label = Phrase("Physics view"),
            .help = Phrase("Hides methods, steps, references and errors, in the window and in exports")}),
    };
}

std::vector<Parameter> chartKeys() {
    const auto scales = binding::idsOf(std::array{Phrase("auto"), Phrase("linear"), Phrase("log")});
    const auto results = binding::idsOf(std::array{Phrase("final"), Phrase("max"), Phrase("min"), Phrase("period")});
    const auto coordinates = binding::idsOf(std::array{Phrase("none"), Phrase("y"), Phrase("x")});
    return {
        member<&Chart::id>({.key = "id", .label = Phrase("Chart"), .help = Phrase("One of the ready-made charts")}),
        varyKey({.key = "vary", .label = Phrase("Sweep"), .help = Phrase("Runs the scene for many values of this number, and plots one result of each run"), .kind = Kind::Path, .presence = Presence::Optional, .applies = isOfFormulas}),
        member<&Chart::sweep, &Sweep::from>({.key = "from", .label = Phrase("From"), .help = Phrase("The first value"), .presence = Presence::Required, .range = {-1e100, 1e100}, .applies = isSweep}),
        member<&Chart::sweep, &Sweep::to>({.key = "to", .label = Phrase("To"), .help = Phrase("The last value"), .presence = Presence::Required, .range = {-1e100, 1e100}, .applies = isSweep}),
        member<&Chart::sweep, &Sweep::count>({.key = "count", .label = Phrase("Runs"), .help = Phrase("How many values, evenly spaced"), .range = {1, 1000}, .applies = isSweep}),
        member<&Chart::sweep, &Sweep::result>({.key = "result", .label = Phrase("Result"), .help = Phrase("The value at the end of each run, its largest or least, or the mean time between its rises through zero"), .kind = Kind::Choice, .choices = results, .applies = isSweep}),
        member<&Chart::sweep, &Sweep::after>({.key = "after", .label = Phrase("After"), .unit = "s", .help = Phrase("Leaves out the motion before this time, while it settles"), .range = {0, 1e30}, .applies = isSweep}),
        member<&Chart::x>({.key = "x", .label = Phrase("Against"), .help = Phrase("A formula for the horizontal axis, such as ball.x. Without one, the time."), .kind = Kind::Formula, .applies = isOfOneRun}),
        member<&Chart::when>({.key = "when", .label = Phrase("Only when"), .help = Phrase("Draws only dots, at the instants when this formula rises through zero"), .kind = Kind::Formula, .applies = isOfOneRun}),
        member<&Chart::title>({.key = "title", .label = Phrase("Title"), .help = Phrase("Heads the chart in exports")}),
        member<&Chart::shade>({.key = "shade", .label = Phrase("Shade"), .help = Phrase("Shades the area between each curve and zero"), .applies = isOfOneRun}),
        member<&Chart::endValues>({.key = "end_values", .label = Phrase("End values"), .help = Phrase("Writes the y or the x of each curve's last point in the margin"), .kind = Kind::Choice, .choices = coordinates}),
        member<&Chart::xAxis, &ChartAxis::label>({.key = "x_label", .label = Phrase("x label"), .help = Phrase("Replaces the axis's name and unit")}),
        member<&Chart::xAxis, &ChartAxis::scale>({.key = "x_scale", .label = Phrase("x scale"), .help = Phrase("Linear or logarithmic"), .kind = Kind::Choice, .choices = scales}),
        member<&Chart::xAxis, &ChartAxis::min>({.key = "x_min", .label = Phrase("x from"), .help = Phrase("If unset, it fits the curves"), .range = anyOnAxis}),
        member<&Chart::xAxis, &ChartAxis::max>({.key = "x_max", .label = Phrase("x to"), .help = Phrase("If unset, it fits the curves"), .range = anyOnAxis}),
        member<&Chart::yAxis, &ChartAxis::label>({.key = "y_label", .label = Phrase("y label"), .help = Phrase("Replaces the axis's name and unit")}),
        member<&Chart::yAxis, &ChartAxis::scale>({.key = "y_scale", .label = Phrase("y scale"), .help = Phrase("Linear or logarithmic"), .kind = Kind::Choice, .choices = scales}),
        member<&Chart::yAxis, &ChartAxis::min>({.key = "y_min", .label = Phrase("y from"), .help = Phrase("If unset, it fits the curves"), .range = anyOnAxis}),
        member<&Chart::yAxis, &ChartAxis::max>({.key = "y_max", .label = Phrase("y to"), .help = Phrase("If unset, it fits the curves"), .range = anyOnAxis}),
    };
}

std::vector<Parameter> readoutKeys() {
    return {
        member<&Readout::formula>({.key = "formula", .label = Phrase("Reads"), .help = Phrase("A formula, such as t, car.speed or person.normal_force"),
            .kind = Kind::Formula, .presence = required}),
        member<&Readout::label>({.key = "label", .label = Phrase("Label"), .help = Phrase("Without one, the name of what it reads")}),
        member<&Readout::unit>({.key = "unit", .label = Phrase("Unit"), .help = Phrase("Written after the number. Without one, that of what it reads.")}),
    };
}

std::vector<Parameter> figureKeys() {
    const auto themes = binding::idsOf(std::array{Phrase("light"), Phrase("dark"), Phrase("high-contrast")});
    const auto places = binding::idsOf(std::array{Phrase("auto"), Phrase("top"), Phrase("bottom"), Phrase("right"), Phrase("inside"), Phrase("none")});
    return {
        member<&FigureStyle::size>({.key = "size", .label = Phrase("Size"), .help = Phrase("In pixels, as in 1600x900, or on paper, as in 86x65 mm")}),
        member<&FigureStyle::title>({.key = "title", .label = Phrase("Title"), .help = Phrase("Heads exported pictures, in place of the scene's")}),
        member<&FigureStyle::showsTitle>({.key = "show_title", .label = Phrase("Show the title"), .help = Phrase("A journal's figure has a caption in its place")}),
        member<&FigureStyle::parameterLine>({.key = "parameter_line", .label = Phrase("Parameter line"), .help = Phrase("Lists the sliders' values under the title, and what differs between the lanes")}),
        member<&FigureStyle::notes>({.key = "notes", .label = Phrase("Footnotes"), .help = Phrase("What the charts say of themselves, under them")}),
        member<&FigureStyle::legend>({.key = "legend", .label = Phrase("Legend"), .help = Phrase("Where it goes. It goes inside only where it would hide nothing."), .kind = Kind::Choice, .choices = places}),
        member<&FigureStyle::theme>({.key = "theme", .label = Phrase("Theme"), .help = Phrase("The colours of exported pictures"), .kind = Kind::Choice, .choices = themes}),
        member<&FigureStyle::blackAndWhite>({.key = "black_and_white", .label = Phrase("Black and white"), .help = Phrase("Tells curves apart by dashes and markers")}),
        member<&FigureStyle::typeface>({.key = "typeface", .label = Phrase("Typeface"), .help = Phrase("serif, sans-serif, or the name of one that is installed")}),
        member<&FigureStyle::fontSize>({.key = "font_size", .label = Phrase("Font size"), .unit = "pt", .help = Phrase("Of the numbers on the axes, at 96 pixels to the inch. If unset, it grows with the picture."), .range = {4, 72}}),
        member<&FigureStyle::lineWidth>({.key = "line_width", .label = Phrase("Line width"), .unit = "pt", .help = Phrase("Of the curves. If unset, it grows with the type."), .range = {0.1, 20}}),
        member<&FigureStyle::units>({.key = "units", .label = Phrase("Unit names"), .help = Phrase("For length, time and mass, as in AU, yr, M☉. Or none. No number is converted.")}),
    };
}
// clang-format on

} // namespace impetus::scene
