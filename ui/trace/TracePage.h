#pragma once

#include "core/locks/trace/TraceResult.h"

#include <QWidget>

namespace lockscope {

/// Base class for views of a TraceResult. The visible page receives each new result and preserves its selection.
class TracePage : public QWidget {
    Q_OBJECT

public:
    using ResultPtr = std::shared_ptr<const trace::TraceResult>;

    void setResult(const ResultPtr& result, const QString& filter)
    {
        const bool hasChanged = m_result != result || m_filter != filter;
        m_result = result;
        m_filter = filter;
        if (hasChanged)
            refresh();
    }

    /// Locks can be released only if `isLive` is true.
    void setLive(bool isLive) { m_isLive = isLive; }

signals:
    void releaseRequested(const QList<lockscope::trace::HeldLock>& deadlockVictims);

protected:
    bool isLive() const { return m_isLive; }
    virtual void refresh() = 0;

    const trace::TraceResult& result() const { return *m_result; }
    const ResultPtr& resultPtr() const { return m_result; }
    const QString& filter() const { return m_filter; }
    bool matchesFilter(const QString& text) const { return text.contains(m_filter, Qt::CaseInsensitive); }

    void changeEvent(QEvent* event) override;

private:
    ResultPtr m_result = std::make_shared<const trace::TraceResult>();
    QString m_filter;
    bool m_isLive = false;
};

} // namespace lockscope
