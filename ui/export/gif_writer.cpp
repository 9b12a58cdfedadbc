#include "ui/export/gif_writer.h"

#include <QIODevice>
#include <gif_lib.h>

#include <array>
#include <map>

namespace impetus::ui {
namespace {

constexpr int paletteSize = 256;
/// The palette's last entry lets the frame before show through.
constexpr int unchanged = paletteSize - 1;

std::span<const QRgb> rowOf(const QImage& image, int y) {
    return {reinterpret_cast<const QRgb*>(image.constScanLine(y)), static_cast<std::size_t>(image.width())};
}

/// The commonest colours that are not nearly alike, which keeps flat colours exact and edges smooth.
QList<QRgb> paletteOf(std::span<const QImage> samples) {
    std::map<QRgb, int> counts;
    for (const QImage& sample : samples) {
        for (int y = 0; y < sample.height(); ++y) {
            QRgb last = 0;
            int* count = nullptr;
            for (const QRgb colour : rowOf(sample, y)) {
                count = count != nullptr && colour == last ? count : &counts[colour];
                last = colour;
                ++*count;
            }
        }
    }
    std::vector<std::pair<QRgb, int>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<QRgb, int>::second);
    QList<QRgb> palette;
    for (const int leastDifference : {48, 20, 6, 1}) {
        for (const auto& entry : ranked) {
            const auto alike = [&, colour = entry.first](QRgb other) {
                return std::abs(qRed(colour) - qRed(other)) + std::abs(qGreen(colour) - qGreen(other)) +
                           std::abs(qBlue(colour) - qBlue(other)) <
                       leastDifference;
            };
            if (palette.size() < unchanged && std::ranges::none_of(palette, alike)) {
                palette << entry.first;
            }
        }
    }
    return palette;
}

/// Never empty, since a frame must hold a pixel.
QRect changeBetween(const QImage& before, const QImage& after) {
    if (before.isNull()) {
        return after.rect();
    }
    QRect change;
    for (int y = 0; y < after.height(); ++y) {
        const std::span<const QRgb> a = rowOf(before, y);
        const std::span<const QRgb> b = rowOf(after, y);
        const auto left = static_cast<int>(std::ranges::mismatch(a, b).in1 - a.begin());
        if (left < after.width()) {
            const auto right = static_cast<int>(a.rend() - std::mismatch(a.rbegin(), a.rend(), b.rbegin()).first);
            change |= QRect(left, y, right - left, 1);
        }
    }
    return change.isEmpty() ? QRect(0, 0, 1, 1) : change;
}

int writeGifBytes(GifFileType* file, const GifByteType* bytes, int count) {
    return static_cast<int>(
        static_cast<QIODevice*>(file->UserData)->write(reinterpret_cast<const char*>(bytes), count));
}

bool putEndlessLoop(GifFileType* file) {
    constexpr std::array<GifByteType, 3> forEver{1, 0, 0};
    return EGifPutExtensionLeader(file, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
           EGifPutExtensionBlock(file, 11, "NETSCAPE2.0") == GIF_OK &&
           EGifPutExtensionBlock(file, forEver.size(), forEver.data()) == GIF_OK &&
           EGifPutExtensionTrailer(file) == GIF_OK;
}

} // namespace

GifWriter::GifWriter(QIODevice& device, std::span<const QImage> samples)
    : m_file(EGifOpen(&device, writeGifBytes, nullptr), [](GifFileType* file) { EGifCloseFile(file, nullptr); }),
      m_palette(paletteOf(samples)) {
    if (m_file == nullptr) {
        throw std::bad_alloc();
    }
    std::array<GifColorType, paletteSize> colours{};
    std::ranges::transform(m_palette, colours.begin(), [](QRgb colour) {
        return GifColorType{static_cast<GifByteType>(qRed(colour)), static_cast<GifByteType>(qGreen(colour)),
                            static_cast<GifByteType>(qBlue(colour))};
    });
    const ColorMapObject map{paletteSize, 8, false, colours.data()};
    EGifSetGifVersion(m_file.get(), true);
    m_good = EGifPutScreenDesc(m_file.get(), samples.front().width(), samples.front().height(), 8, 0, &map) == GIF_OK &&
             putEndlessLoop(m_file.get());
}

bool GifWriter::add(const QImage& frame, int centiseconds) {
    const QImage before = std::exchange(m_previous, frame);
    const QRect change = changeBetween(before, frame);
    QImage indexed = frame.copy(change).convertToFormat(QImage::Format_Indexed8, m_palette);
    for (int y = 0; y < change.height() && !before.isNull(); ++y) {
        const std::span<const QRgb> was = rowOf(before, change.y() + y).subspan(change.x());
        const std::span<const QRgb> is = rowOf(frame, change.y() + y).subspan(change.x());
        uchar* row = indexed.scanLine(y);
        for (int x = 0; x < change.width(); ++x) {
            if (was[x] == is[x]) {
                row[x] = unchanged;
            }
        }
    }
    const GraphicsControlBlock timing{DISPOSE_DO_NOT, false, centiseconds, unchanged};
    std::array<GifByteType, 4> block{};
    EGifGCBToExtension(&timing, block.data());
    m_good = m_good && EGifPutExtension(m_file.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()) == GIF_OK &&
             EGifPutImageDesc(m_file.get(), change.x(), change.y(), change.width(), change.height(), false, nullptr) ==
                 GIF_OK;
    for (int y = 0; y < indexed.height() && m_good; ++y) {
        m_good = EGifPutLine(m_file.get(), indexed.scanLine(y), indexed.width()) == GIF_OK;
    }
    return m_good;
}

} // namespace impetus::ui
