#pragma once

#include <QScrollArea>

namespace lockscope {

class ScriptDocument;
struct ScriptFinding;

/// Lists the findings that have a fix or no line number, with a button for each fix. Hidden while empty.
class FixList : public QScrollArea {
    Q_OBJECT

public:
    explicit FixList(ScriptDocument& document, QWidget* parent = nullptr);

    /// Applies the fix on `line`, or the first fix if `line` has none.
    void applyNearestFix(int line);

signals:
    /// Emitted when a fix button is clicked, before the button is deleted.
    void fixSelected();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void rebuildRows();
    void updateHeight();
    QWidget* createRow(const ScriptFinding& finding);

    ScriptDocument& m_document;
};

} // namespace lockscope
