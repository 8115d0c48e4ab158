#pragma once

#include "core/base/LocalizedText.h"

#include <QLabel>

namespace lockscope {

/// Converts `text` to rich text. Only `code` and **emphasis** are markup; HTML is escaped. `fontSize` is a CSS keyword,
/// so it scales with the application's font. The default suits a projector.
QString formatLessonHtml(const LocalizedText& text, const QString& fontSize = "large");

/// Returns `text` without markup, for widgets that cannot show rich text.
QString stripLessonMarkup(const LocalizedText& text);

/// A label that displays one paragraph of lesson text.
class LessonLabel : public QLabel {
    Q_OBJECT

public:
    explicit LessonLabel(const QString& name, const LocalizedText& text = {}, QString fontSize = "large");

    /// Hides the label if `text` is empty.
    void showText(const LocalizedText& text);

private:
    QString m_fontSize;
};

} // namespace lockscope
