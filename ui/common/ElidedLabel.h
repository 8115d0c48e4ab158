#pragma once

#include <QLabel>

namespace lockscope {

/// A single-line plain-text label that is elided with "…" when the text exceeds its width.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* role = "");

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace lockscope
