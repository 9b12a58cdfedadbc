#include "ui/window/export_dialog.h"

#include "core/base/limits.h"
#include "ui/document/document.h"
#include "ui/export/export_preview.h"
#include "ui/export/web_page.h"
#include "ui/forms/buttons.h"
#include "ui/forms/form.h"
#include "ui/forms/item_form.h"
#include "ui/theme/plain_text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QScrollArea>
#include <QSpinBox>
#include <QToolButton>

namespace impetus::ui {

ExportDialog::ExportDialog(Document& document, Exporter& exporter, QWidget* parent, Product product)
    : QDialog(parent), m_document(document), m_exporter(exporter), m_products(new QListWidget),
      m_preview(new ExportPreview(exporter)), m_style(new ItemForm(document)), m_caution(plainLabel({}, "warning")) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(qSay("Export"));
    setAccessibleName(windowTitle());
    m_products->setAccessibleName(qSay("What to export"));
    m_products->setProperty("role", "flat");
    m_products->addItems({qSay("Charts"), qSay("Stage and charts"), qSay("Strobe picture"), qSay("Animation"),
                          qSay("Hand-out"), qSay("Worksheet"), qSay("Class set"), qSay("Web page"),
                          qSay("Table of data")});
    m_products->setCurrentRow(static_cast<int>(product));
    m_products->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_products->setFixedWidth(m_products->sizeHintForColumn(0) + 24);
    m_caution->setWordWrap(true);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    m_copy = buttons->addButton(qSay("&Copy"), QDialogButtonBox::ActionRole);
    m_save = buttons->addButton(qSay("&Save…"), QDialogButtonBox::AcceptRole);
    m_save->setDefault(true);
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_products, 0, 0);
    grid->addWidget(m_preview, 0, 1);
    grid->addWidget(buildSettings(), 0, 2);
    grid->addWidget(m_caution, 1, 0, 1, 2);
    grid->addWidget(buttons, 1, 2);
    grid->setColumnStretch(1, 1);
    grid->setRowStretch(0, 1);

    connect(m_products, &QListWidget::currentRowChanged, this, &ExportDialog::follow);
    connect(&document, &Document::sceneChanged, this, &ExportDialog::follow);
    for (QPushButton* button : {m_copy, m_save}) {
        connect(button, &QPushButton::clicked, this, [this, button] {
            // The file would not have the size, or whatever else, that its field shows.
            if (Form::showsRefusalIn(*m_style)) {
                m_caution->setText(qSay("First mend the setting that is marked."));
            } else {
                button == m_copy ? m_exporter.copy(request()) : m_exporter.save(request(), this);
            }
        });
    }
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(&exporter, &Exporter::begun, this, &QDialog::accept);
    follow();
    resize(parent->window()->size() * 0.92);
    m_products->setFocus();
}

/// In a setting, Enter only confirms what was typed.
void ExportDialog::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape ||
        (!m_style->isAncestorOf(focusWidget()) && qobject_cast<QSpinBox*>(focusWidget()) == nullptr)) {
        QDialog::keyPressEvent(event);
    }
}

QWidget* ExportDialog::buildSettings() {
    using enum Product;
    auto* settings = new QWidget;
    auto* column = new QVBoxLayout(settings);
    column->setContentsMargins(0, 0, 4, 0);
    m_choices = new QFormLayout;
    column->addLayout(m_choices);

    QStringList charts{qSay("All")};
    for (std::size_t i = 0; i < m_exporter.charts().charts().size(); ++i) {
        charts << m_exporter.charts().nameOf(i);
    }
    m_chart = addChoice(qSay("Charts"), charts, {Charts, StageAndCharts});
    m_film = addChoice(qSay("As"), {qSay("Animated GIF"), qSay("Numbered PNG pictures")}, {Animation});
    addFlag(qSay("Animate the charts too"), &ExportChoices::chartsInFilms, {Animation});
    m_table = addChoice(
        qSay("Rows"),
        {qSay("Every step"), qSay("Events"), qSay("Adaptive steps"), qSay("Charted values"), qSay("The true answer")},
        {Table});
    addFlag(qSay("For a spreadsheet"), &ExportChoices::forSpreadsheet, {Table})
        ->setToolTip(qSay("With your own decimal sign, and semicolons if that is a comma"));

    m_pages = addChoice(qSay("Of"), {qSay("This scene"), qSay("Every lesson, as a site")}, {WebPage});
    QLabel* aboutPages =
        plainLabel(qSay("Pupils open it in a browser, on a phone, a tablet or a computer. They get the "
                        "question, the stage, the charts and the sliders, and need no network."),
                   "muted");
    aboutPages->setWordWrap(true);
    column->addWidget(aboutPages);
    m_rows.push_back({aboutPages, {WebPage}});

    m_count = addCount(qSay("Worksheets"), limits::worksheets, ExportRequest().count);
    m_first = addCount(qSay("First variant"), limits::variant, 1);
    QComboBox* paper = addChoice(qSay("Paper"), {qSay("A4"), qSay("Letter")}, {Handout, Worksheet, ClassSet});
    paper->setCurrentIndex(ExportChoices::load().paper == QPageSize::A4 ? 0 : 1);
    connect(paper, &QComboBox::activated, this, [](int row) {
        ExportChoices choices = ExportChoices::load();
        choices.paper = row == 0 ? QPageSize::A4 : QPageSize::Letter;
        choices.save();
    });
    m_blackAndWhite = new QCheckBox(qSay("Black and white"));
    m_choices->addRow(m_blackAndWhite);
    m_rows.push_back({m_blackAndWhite, {Handout, Worksheet, ClassSet}});
    connect(m_blackAndWhite, &QCheckBox::clicked, this,
            [this](bool isOn) { restyle([isOn](FigureStyle& style) { style.blackAndWhite = isOn; }); });

    QLabel* hint = plainLabel(
        qSay("These are saved with the scene. A chart's own labels and limits are under its Settings."), "muted");
    hint->setWordWrap(true);
    for (QWidget* part : std::initializer_list<QWidget*>{buildSizes(), m_style, hint}) {
        column->addWidget(part);
        m_rows.push_back({part, {Charts, StageAndCharts, Strobe, Animation}});
    }
    column->addStretch();

    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setWidgetResizable(true);
    scroller->setWidget(settings);
    scroller->setFixedWidth(22 * QFontInfo(font()).pixelSize());
    return scroller;
}

QComboBox* ExportDialog::addChoice(const QString& label, const QStringList& entries,
                                   const std::vector<Product>& products) {
    auto* combo = new QComboBox;
    combo->setAccessibleName(label);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->addItems(entries);
    m_choices->addRow(label, combo);
    m_rows.emplace_back(combo, products);
    m_rows.emplace_back(m_choices->labelForField(combo), products);
    connect(combo, &QComboBox::activated, this, &ExportDialog::follow);
    return combo;
}

QCheckBox* ExportDialog::addFlag(const QString& text, bool ExportChoices::*flag, const std::vector<Product>& products) {
    auto* box = new QCheckBox(text);
    box->setChecked(ExportChoices::load().*flag);
    m_choices->addRow(box);
    m_rows.emplace_back(box, products);
    connect(box, &QCheckBox::clicked, this, [this, flag](bool isOn) {
        ExportChoices choices = ExportChoices::load();
        choices.*flag = isOn;
        choices.save();
        follow();
    });
    return box;
}

QSpinBox* ExportDialog::addCount(const QString& label, int most, int value) {
    auto* box = new QSpinBox;
    box->setAccessibleName(label);
    box->setRange(1, most);
    box->setValue(value);
    m_choices->addRow(label, box);
    m_rows.push_back({box, {Product::ClassSet}});
    m_rows.push_back({m_choices->labelForField(box), {Product::ClassSet}});
    connect(box, &QSpinBox::valueChanged, this, &ExportDialog::follow);
    return box;
}

QWidget* ExportDialog::buildSizes() {
    auto* sizes = new QWidget;
    QHBoxLayout* row = rowIn(sizes, 4);
    for (const auto& [name, size] : {std::pair{qSay("Slide"), "1600x900"},
                                     {qSay("Phone"), "720x1280"},
                                     {qSay("Column"), "86x90 mm"},
                                     {qSay("Page"), "170x100 mm"}}) {
        auto* button = new QToolButton;
        button->setText(name);
        button->setToolTip(size);
        button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        connect(button, &QToolButton::clicked, this,
                [this, chosen = size] { restyle([chosen](FigureStyle& style) { style.size = chosen; }); });
        row->addWidget(button);
    }
    return sizes;
}

void ExportDialog::restyle(const std::function<void(FigureStyle&)>& change) {
    m_document.edit(qSay("Change the figures' style"), [&](Scene& scene) { change(scene.view.figure); });
}

ExportRequest ExportDialog::request() const {
    ExportRequest asked{static_cast<Product>(std::max(0, m_products->currentRow())),
                        {},
                        m_film->currentIndex() == 1,
                        static_cast<DataKind>(m_table->currentIndex())};
    asked.isOfAllLessons = asked.product == Product::WebPage && m_pages->currentIndex() == 1;
    asked.first = m_first->value();
    asked.count = m_count->value();
    if (asked.isPicture() && m_chart->currentIndex() > 0) {
        asked.chart = m_chart->currentIndex() - 1;
    }
    return asked;
}

void ExportDialog::follow() {
    const ExportRequest asked = request();
    for (const auto& [row, products] : m_rows) {
        row->setVisible(std::ranges::count(products, asked.product) > 0);
    }
    const FigureStyle& style = m_document.scene().view.figure;
    m_style->showItems({{Part::Figure}});
    m_blackAndWhite->setChecked(style.blackAndWhite);
    const QString obstacle = asked.product == Product::WebPage ? whyNoWebPages() : QString();
    m_caution->setText(asked.product == Product::WebPage ? obstacle : typefaceCaution(style));
    m_save->setEnabled(obstacle.isEmpty());
    m_copy->setEnabled(asked.isPicture());
    m_preview->setRequest(asked);
}

} // namespace impetus::ui
