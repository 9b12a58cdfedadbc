#pragma once

#include <QImage>

#include <memory>
#include <span>

struct GifFileType;

namespace impetus::ui {

/// Writes a GIF that loops, through giflib. Each frame stores only the pixels that changed.
class GifWriter {
public:
    /// The palette is chosen from the samples, which have the size of every frame.
    GifWriter(QIODevice& device, std::span<const QImage> samples);

    /// False once anything has failed.
    bool add(const QImage& frame, int centiseconds);

private:
    /// Closing it ends the file.
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> m_file;
    QList<QRgb> m_palette;
    QImage m_previous;
    bool m_good = false;
};

} // namespace impetus::ui
