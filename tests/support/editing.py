"""Small edits in the window, and what they leave."""


def samples(app):
    app.settle()
    data = app.bench.run.data
    return [
        (*point, data.classes[label])
        for point, label in zip(data.points.round(1).tolist(), data.labels, strict=True)
    ]


def type_alpha(app, text):
    app.click("alpha-value")
    app.type(f"{text}\r")
    app.frame()
    return app.bench.document.trainer.job


def first_sample(app):
    return app.pixel(*app.bench.run.data.points[0])
