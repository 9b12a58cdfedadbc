#include "ui/export/export_preview.h"

#include "ui/forms/buttons.h"
#include "ui/theme/plain_text.h"

#include <QFontDatabase>
#include <QLabel>
#include <QPlainTextEdit>

namespace impetus::ui {

ExportPreview::ExportPreview(const Exporter& exporter)
    : m_exporter(exporter), m_picture(plainLabel({}, "muted")), m_rows(new QPlainTextEdit) {
    m_picture->setAccessibleName(qSay("Preview"));
    m_picture->setAlignment(Qt::AlignCenter);
    m_picture->setWordWrap(true);
    m_rows->setAccessibleName(qSay("The first rows"));
    m_rows->setReadOnly(true);
    m_rows->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_rows->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    addWidget(m_picture);
    addWidget(m_rows);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_picture->setSizePolicy(sizePolicy());
    m_soon.setSingleShot(true);
    connect(&m_soon, &QTimer::timeout, this, &ExportPreview::draw);
    connect(&exporter.charts(), &ChartPanel::figuresChanged, this, [this] { m_soon.start(); });
    connect(&m_job, &BackgroundJob::failed, m_rows, &QPlainTextEdit::setPlainText);
    connect(&m_job, &BackgroundJob::failed, m_picture, &QLabel::setText);
}

void ExportPreview::setRequest(const ExportRequest& request) {
    m_request = request;
    m_soon.start();
}

void ExportPreview::resizeEvent(QResizeEvent* /*event*/) {
    m_soon.start();
}

void ExportPreview::draw() {
    m_job.cancel();
    const QSize most = size() * devicePixelRatioF();
    try {
        if (m_request.product == Product::Table) {
            showRows();
            return;
        }
        if (m_request.product == Product::ClassSet) {
            showClassSet(most);
            return;
        }
        QImage image;
        if (m_request.product == Product::Handout || m_request.product == Product::Worksheet) {
            image = handoutPreview(m_exporter.handoutFor(m_request), most);
        } else {
            const Sheet sheet = m_exporter.sheetFor(m_request);
            const Vec2 pixels = sizeOf(sheet).pixels;
            image = sheetImage(sheet, std::min(most.width() / pixels.x, most.height() / pixels.y));
        }
        image.setDevicePixelRatio(devicePixelRatioF());
        m_picture->setPixmap(QPixmap::fromImage(std::move(image)));
    } catch (const std::exception& error) {
        m_picture->setText(reasonFor(error));
    }
    setCurrentWidget(m_picture);
}

void ExportPreview::showClassSet(QSize most) {
    m_picture->setText(qSay("Computing…"));
    setCurrentWidget(m_picture);
    m_job.start([this, most, make = m_exporter.classSetFor(m_request)](const StopToken& stop, const auto& progress) {
        return [this, most, set = make(stop, progress)] {
            QImage image = classSetPreview(set, most);
            image.setDevicePixelRatio(devicePixelRatioF());
            m_picture->setPixmap(QPixmap::fromImage(std::move(image)));
        };
    });
}

void ExportPreview::showRows() {
    constexpr std::size_t enough = 12'000;
    const std::shared_ptr<const Results> results = m_exporter.charts().source().results;
    if (!results) {
        return;
    }
    m_job.start([this, results, format = m_exporter.formatFor(m_request)](const StopToken& stop, const auto&) {
        std::string text;
        StopSource full;
        const auto stopIfFull = [&](double /*done*/) {
            if (text.size() > enough || stop.isRequested()) {
                full.request();
            }
        };
        writeData(
            *results, format, [&](std::string_view piece) { text += piece; }, full.token(), stopIfFull);
        text.resize(std::min(text.size(), text.find('\n', enough)));
        return [this, text] { m_rows->setPlainText(fromUtf8(text)); };
    });
    setCurrentWidget(m_rows);
}

} // namespace impetus::ui
